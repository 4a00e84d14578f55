/* Shapes turned about an axis: disc, sphere, cylinder, cone, capsule and torus. */
#include "core/number.h"
#include "craton/shapes.h"
#include "mesh/shapes_writer.h"

#define OPTIONS craton_disc_options
CR_OPTION_TABLE(disc, CR_LENGTH(radius, 0.5), CR_STEPS(segments, 32, 1), CR_SHARE(arc))
#undef OPTIONS

#define OPTIONS craton_sphere_options
CR_OPTION_TABLE(sphere, CR_LENGTH(radius, 0.5), CR_STEPS(segments, 32, 1), CR_OPTIONAL_INT(rings, 2, CR_MAX_STEPS), CR_SHARE(arc), CR_SHARE(slice))
#undef OPTIONS

#define OPTIONS craton_cylinder_options
CR_OPTION_TABLE(cylinder, CR_DOUBLE(radius, 0.5, 0, CR_MAX_LENGTH), CR_LENGTH(height, 1), CR_OPTIONAL_DOUBLE(top_radius, 0, CR_MAX_LENGTH), CR_STEPS(segments, 32, 1), CR_STEPS(rings, 1, 1), CR_SHARE(arc), CR_BOOL(caps, 1))
#undef OPTIONS

#define OPTIONS craton_cone_options
CR_OPTION_TABLE(cone, CR_LENGTH(radius, 0.5), CR_LENGTH(height, 1), CR_STEPS(segments, 32, 1), CR_STEPS(rings, 1, 1), CR_SHARE(arc), CR_BOOL(caps, 1))
#undef OPTIONS

#define OPTIONS craton_capsule_options
CR_OPTION_TABLE(capsule, CR_LENGTH(radius, 0.25), CR_LENGTH(height, 1), CR_STEPS(segments, 32, 3), CR_STEPS(rings, 1, 1), CR_STEPS(cap_rings, 8, 1))
#undef OPTIONS

#define OPTIONS craton_torus_options
CR_OPTION_TABLE(torus, CR_LENGTH(radius, 0.5), CR_LENGTH(tube_radius, 0.125), CR_STEPS(segments, 32, 3), CR_STEPS(tube_segments, 16, 3))
#undef OPTIONS

static cr_circle circle_from_x(double radius, double y)
{
    return (cr_circle){{0, y, 0}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}, radius};
}

/* With the seam at the back. */
static cr_circle circle_from_behind(double radius, double y)
{
    return (cr_circle){{0, y, 0}, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}, radius};
}

craton_status craton_shape_disc(craton_context *context, const craton_disc_options *options,
                                craton_mesh **mesh, craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    craton_disc_options read;
    CR_TRY(cr_options_read(&disc_table, options, &read, error));
    cr_shape shape;
    CR_TRY(cr_shape_begin_round(&shape, context, read.segments, read.arc, 0, 1, error));
    cr_shape_cap(&shape, &(cr_circle){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, read.radius},
                 true);
    return cr_shape_finish(&shape, mesh, error);
}

static void stretch(const cr_shape *shape, const double *by)
{
    float *positions = cr_mesh_values(shape->mesh, CRATON_ATTRIBUTE_POSITION);
    float *normals = cr_mesh_values(shape->mesh, CRATON_ATTRIBUTE_NORMAL);
    for (size_t i = 0; i < 3 * (size_t)shape->vertex_count; i += 3) {
        cr_point at = cr_point_load(positions + i);
        cr_shape_store(positions + i, (cr_point){at.x * by[0], at.y * by[1], at.z * by[2]});
        cr_shape_store(normals + i,
                       cr_unit_or_up((cr_point){at.x / by[0], at.y / by[1], at.z / by[2]}));
    }
}

craton_status craton_shape_sphere(craton_context *context, const craton_sphere_options *options,
                                  craton_mesh **mesh, craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    craton_sphere_options read;
    CR_TRY(cr_options_read(&sphere_table, options, &read, error));
    uint32_t rings = (uint32_t)(read.rings >= 2 ? read.rings : CR_MAX(2, (read.segments + 1) / 2));
    cr_shape shape;
    CR_TRY(cr_shape_begin_round(&shape, context, read.segments, read.arc, rings + 1, 0, error));
    for (uint32_t ring = 0; ring <= rings; ring++) {
        double down = (double)ring / rings;
        cr_heading from_pole = cr_heading_at(down * read.slice / 2);
        cr_circle circle = circle_from_x(from_pole.sin, from_pole.cos);
        cr_shape_ring(&shape, &circle, from_pole.sin, from_pole.cos, down);
    }
    stretch(&shape, read.radius);
    cr_shape_sheet(&shape, 0, shape.segments + 1, CR_REVERSED);
    return cr_shape_finish(&shape, mesh, error);
}

craton_status craton_shape_cylinder(craton_context *context, const craton_cylinder_options *options,
                                    craton_mesh **mesh, craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    craton_cylinder_options read;
    CR_TRY(cr_options_read(&cylinder_table, options, &read, error));
    double top_radius = read.top_radius == CRATON_AUTO ? read.radius : read.top_radius;
    CR_TRY(cr_check_range("the radius of the wider end", CR_MAX(read.radius, top_radius),
                          CR_MIN_LENGTH, CR_MAX_LENGTH, error));
    cr_circle bottom = circle_from_x(read.radius, -read.height / 2);
    cr_circle top = circle_from_x(top_radius, read.height / 2);
    uint32_t caps = read.caps ? (uint32_t)(bottom.radius > 0) + (uint32_t)(top.radius > 0) : 0;
    cr_shape shape;
    CR_TRY(cr_shape_begin_round(&shape, context, read.segments, read.arc, (uint64_t)read.rings + 1,
                                caps, error));
    for (int32_t ring = 0; ring <= read.rings; ring++) {
        double up = (double)ring / read.rings;
        cr_circle circle =
            circle_from_x(bottom.radius * (1 - up) + top.radius * up, (up - 0.5) * read.height);
        cr_shape_ring(&shape, &circle, read.height, bottom.radius - top.radius, 1 - up);
    }
    cr_shape_sheet(&shape, 0, shape.segments + 1, 0);
    if (read.caps) {
        cr_shape_cap(&shape, &bottom, false);
        cr_shape_cap(&shape, &top, true);
    }
    return cr_shape_finish(&shape, mesh, error);
}

craton_status craton_shape_cone(craton_context *context, const craton_cone_options *options,
                                craton_mesh **mesh, craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    craton_cone_options read;
    CR_TRY(cr_options_read(&cone_table, options, &read, error));
    craton_cylinder_options tapered = {.size = sizeof tapered,
                                       .segments = read.segments,
                                       .rings = read.rings,
                                       .caps = read.caps,
                                       .radius = read.radius,
                                       .top_radius = 0,
                                       .height = read.height,
                                       .arc = read.arc};
    return craton_shape_cylinder(context, &tapered, mesh, error);
}

/* `round` is the share of the way over the two ends, and `along` that of the straight part. */
static void add_capsule_ring(cr_shape *shape, const craton_capsule_options *capsule, double round,
                             double along)
{
    double straight = capsule->height - 2 * capsule->radius;
    double curved = CR_PI * capsule->radius;
    cr_heading from_pole = cr_heading_at(round / 2);
    cr_circle circle =
        circle_from_behind(capsule->radius * from_pole.sin,
                           capsule->radius * from_pole.cos + (0.5 - along) * straight);
    cr_shape_ring(shape, &circle, from_pole.sin, from_pole.cos,
                  (round * curved + along * straight) / (curved + straight));
}

craton_status craton_shape_capsule(craton_context *context, const craton_capsule_options *options,
                                   craton_mesh **mesh, craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    craton_capsule_options read;
    CR_TRY(cr_options_read(&capsule_table, options, &read, error));
    if (read.height < 2 * read.radius)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "height includes both round ends, so it must be at least %s, got %s",
                       cr_spell(2 * read.radius).text, cr_spell(read.height).text);
    int32_t over_ends = 2 * read.cap_rings;
    cr_shape shape;
    CR_TRY(cr_shape_begin_round(&shape, context, read.segments, 1,
                                (uint64_t)over_ends + (uint64_t)read.rings + 1, 0, error));
    for (int32_t ring = 0; ring < read.cap_rings; ring++)
        add_capsule_ring(&shape, &read, (double)ring / over_ends, 0);
    for (int32_t ring = 0; ring < read.rings; ring++)
        add_capsule_ring(&shape, &read, 0.5, (double)ring / read.rings);
    for (int32_t ring = read.cap_rings; ring <= over_ends; ring++)
        add_capsule_ring(&shape, &read, (double)ring / over_ends, 1);
    cr_shape_sheet(&shape, 0, shape.segments + 1, CR_REVERSED);
    return cr_shape_finish(&shape, mesh, error);
}

craton_status craton_shape_torus(craton_context *context, const craton_torus_options *options,
                                 craton_mesh **mesh, craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    craton_torus_options read;
    CR_TRY(cr_options_read(&torus_table, options, &read, error));
    cr_shape shape;
    CR_TRY(cr_shape_begin_round(&shape, context, read.segments, 1, (uint64_t)read.tube_segments + 1,
                                0, error));
    for (int32_t ring = 0; ring <= read.tube_segments; ring++) {
        double round = (double)ring / read.tube_segments;
        cr_heading out = cr_heading_at(round + 0.5);
        cr_circle circle = circle_from_behind(read.radius + read.tube_radius * out.cos,
                                              read.tube_radius * out.sin);
        cr_shape_ring(&shape, &circle, out.cos, out.sin, 1 - round);
    }
    cr_shape_sheet(&shape, 0, shape.segments + 1, 0);
    return cr_shape_finish(&shape, mesh, error);
}
