#include "craton/shapes.h"
#include "mesh/shapes_writer.h"

#define OPTIONS craton_icosphere_options
CR_OPTION_TABLE(icosphere, CR_LENGTH(radius, 0.5), CR_INT(subdivisions, 4, 1, 2048), CR_BOOL(flat, 0))
#undef OPTIONS

enum { CORNER_COUNT = 12, FACE_COUNT = 20 };

#define GOLDEN_RATIO 1.6180339887498949

/* The corners of three golden rectangles at right angles. */
static cr_point corner_at(size_t index)
{
    double at[3] = {0};
    at[index / 4] = index & 1 ? -1 : 1;
    at[(index / 4 + 1) % 3] = index & 2 ? -GOLDEN_RATIO : GOLDEN_RATIO;
    return (cr_point){at[0], at[1], at[2]};
}

/* The point `i` steps towards the second corner and `j` towards the third. Whole weights give the
 * same bits from the faces on both sides of an edge. */
static cr_point point_on(const cr_point *face, int32_t steps, int32_t i, int32_t j)
{
    return cr_combine(cr_combine(face[0], steps - i - j, face[1], i), 1, face[2], j);
}

static double longitude_of(cr_point at)
{
    return 0.5 + craton_atan2(at.z, -at.x) / (2 * CR_PI);
}

/* A triangle across the seam has u a little past 0 or 1, and not the whole texture backwards. */
static double longitude_near(cr_point at, double near)
{
    if (at.x == 0 && at.z == 0)
        return near;
    double u = longitude_of(at);
    return u - floor(u - near + 0.5);
}

static void add_triangle(cr_shape *shape, const craton_icosphere_options *options, cr_point a,
                         cr_point b, cr_point c)
{
    const double *radius = options->radius;
    const cr_point corners[3] = {a, b, c};
    cr_point middle = cr_combine(cr_combine(a, 1, b, 1), 1, c, 1);
    double middle_u = longitude_of(middle);
    uint32_t first = shape->vertex_count;
    for (size_t i = 0; i < 3; i++) {
        cr_point at = cr_unit_or_up(corners[i]);
        cr_point out = options->flat ? middle : at;
        cr_shape_vertex(
            shape, (cr_point){at.x * radius[0], at.y * radius[1], at.z * radius[2]},
            cr_unit_or_up((cr_point){out.x / radius[0], out.y / radius[1], out.z / radius[2]}),
            longitude_near(at, middle_u),
            craton_atan2(sqrt(at.x * at.x + at.z * at.z), at.y) / CR_PI);
    }
    cr_shape_triangle(shape, first, first + 1, first + 2);
}

static void add_face(cr_shape *shape, const craton_icosphere_options *options, const cr_point *face)
{
    int32_t steps = options->subdivisions;
    for (int32_t j = 0; j < steps; j++)
        for (int32_t i = 0; i + j < steps; i++) {
            cr_point along = point_on(face, steps, i + 1, j);
            cr_point across = point_on(face, steps, i, j + 1);
            add_triangle(shape, options, point_on(face, steps, i, j), along, across);
            if (i + j + 1 < steps)
                add_triangle(shape, options, along, point_on(face, steps, i + 1, j + 1), across);
        }
}

/* Only neighbouring corners are less than a right angle apart. */
static bool is_outward_face(const cr_point *face)
{
    return cr_point_dot(face[0], face[1]) > 0 && cr_point_dot(face[1], face[2]) > 0 &&
           cr_point_dot(face[2], face[0]) > 0 &&
           cr_point_dot(face[0], cr_point_cross(face[1], face[2])) > 0;
}

craton_status craton_shape_icosphere(craton_context *context,
                                     const craton_icosphere_options *options, craton_mesh **mesh,
                                     craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    craton_icosphere_options read;
    CR_TRY(cr_options_read(&icosphere_table, options, &read, error));
    uint64_t triangles = FACE_COUNT * (uint64_t)read.subdivisions * (uint64_t)read.subdivisions;
    cr_shape shape;
    CR_TRY(cr_shape_begin(&shape, context, 3 * triangles, triangles, error));
    for (size_t a = 0; a < CORNER_COUNT; a++)
        for (size_t b = a + 1; b < CORNER_COUNT; b++)
            for (size_t c = a + 1; c < CORNER_COUNT; c++) {
                const cr_point face[3] = {corner_at(a), corner_at(b), corner_at(c)};
                if (b != c && is_outward_face(face))
                    add_face(&shape, &read, face);
            }
    return cr_shape_finish(&shape, mesh, error);
}
