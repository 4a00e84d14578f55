/* Method. The crown is all from the lowest vertex that is well clear of the trunk. It becomes two
 * rings between two poles. Each corner of a ring lies as far out as the mesh does near that height,
 * which fits cones, balls and parasols alike. A crown of fronds or bare twigs is then narrowed
 * until it has no more surface than they do. Each band takes the mean colour of what it stands for.
 */
#include "props/far_tree.h"

#include "geometry/vec2.h"
#include "mesh/mesh.h"
#include "mesh/part_builder.h"
#include "props/prop.h"
#include "props/shape_def.h"

#include <string.h>

enum { SIDES = 5, RINGS = 2, TRUNK_SIDES = 3, TRIANGLES = 2 * RINGS * SIDES + TRUNK_SIDES };
enum { UNDERSIDE, FLANK, TOP, TRUNK, PART_COUNT };

/* As shares of the crown's depth: each ring's height, and how far from that it is measured. */
static const double ring_levels[RINGS] = {0.14, 0.66}, ring_reach = 0.17;
/* A vertex is in the crown beyond this many times the foot's radius, and this share of the most. */
static const double clear_of_foot = 2.5, clear_share = 0.45;
static const double underside_normal = -0.25;

typedef struct crown {
    double foot, base, top; /* Heights. */
    cr_point rings[RINGS][SIDES];
    cr_point middles[RINGS];
} crown;

static double level_of(const crown *shape, size_t ring)
{
    return cr_lerp(shape->base, shape->top, ring_levels[ring]);
}

static void find_heights(const craton_mesh *mesh, double foot_radius, crown *shape)
{
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    double widest = 0;
    shape->foot = shape->top = (double)positions[1];
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        cr_point at = cr_point_in(positions, i);
        widest = CR_MAX(widest, cr_norm(at.x, at.z));
        shape->foot = CR_MIN(shape->foot, at.y);
        shape->top = CR_MAX(shape->top, at.y);
    }
    double clear = CR_MAX(clear_of_foot * foot_radius, clear_share * widest);
    shape->base = shape->top;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        cr_point at = cr_point_in(positions, i);
        shape->base = cr_norm(at.x, at.z) > clear ? CR_MIN(shape->base, at.y) : shape->base;
    }
    shape->base = shape->base == shape->top ? shape->foot : shape->base;
}

/* How far the mesh reaches one way, between two heights. */
static double reach_of(const craton_mesh *mesh, cr_vec2 way, double low, double high)
{
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    const uint32_t *indices = cr_mesh_indices(mesh);
    double reach = -HUGE_VAL;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        cr_point from = cr_point_in(positions, indices[i]);
        cr_point to = cr_point_in(positions, indices[i - i % 3 + (i + 1) % 3]);
        double y = cr_clamp(from.y, low, high);
        if (y != from.y && (y - from.y) * (to.y - y) < 0)
            continue;
        double along = y == from.y ? 0 : (y - from.y) / (to.y - from.y);
        cr_vec2 at = {cr_lerp(from.x, to.x, along), cr_lerp(from.z, to.z, along)};
        reach = CR_MAX(reach, cr_vec2_dot(at, way));
    }
    return reach > -HUGE_VAL ? reach : 0;
}

static void fit_ring(const craton_mesh *mesh, size_t ring, double least_radius, crown *shape)
{
    double y = level_of(shape, ring);
    double slab = ring_reach * (shape->top - shape->base);
    cr_vec2 ways[SIDES];
    double reaches[SIDES];
    cr_vec2 middle = {0};
    for (size_t i = 0; i < SIDES; i++) {
        ways[i] = cr_vec2_from_yaw(CR_PI * (double)(2 * i + ring) / (double)SIDES);
        reaches[i] = reach_of(mesh, ways[i], y - slab, y + slab);
        middle = cr_vec2_step(middle, ways[i], 2 * reaches[i] / (double)SIDES);
    }
    shape->middles[ring] = (cr_point){middle.x, y, middle.z};
    for (size_t i = 0; i < SIDES; i++) {
        double radius = CR_MAX(reaches[i] - cr_vec2_dot(middle, ways[i]), least_radius);
        cr_vec2 at = cr_vec2_step(middle, ways[i], radius);
        shape->rings[ring][i] = (cr_point){at.x, y, at.z};
    }
}

/* The crown's triangles at one side, from the bottom up. */
static void side_triangles(const crown *shape, size_t side, cr_point triangles[2 * RINGS][3])
{
    size_t next = (side + 1) % SIDES;
    const cr_point *low = shape->rings[0];
    const cr_point *high = shape->rings[1];
    cr_point base = {shape->middles[0].x, shape->base, shape->middles[0].z};
    cr_point top = {shape->middles[1].x, shape->top, shape->middles[1].z};
    const cr_point made[2 * RINGS][3] = {{base, low[next], low[side]},
                                         {low[side], low[next], high[side]},
                                         {low[next], high[next], high[side]},
                                         {high[side], high[next], top}};
    memcpy(triangles, made, sizeof made);
}

static void narrow(crown *shape, double true_area)
{
    double area = 0;
    for (size_t side = 0; side < SIDES; side++) {
        cr_point faces[2 * RINGS][3];
        side_triangles(shape, side, faces);
        for (size_t i = 0; i < CR_COUNT(faces); i++)
            area += cr_point_length(cr_point_facing(faces[i][0], faces[i][1], faces[i][2])) / 2;
    }
    if (area <= true_area)
        return;
    for (size_t ring = 0; ring < RINGS; ring++) {
        for (size_t i = 0; i < SIDES; i++) {
            cr_point out = cr_point_sub(shape->rings[ring][i], shape->middles[ring]);
            shape->rings[ring][i] =
                cr_point_add(shape->middles[ring], cr_point_scale(out, sqrt(true_area / area)));
        }
    }
}

/* Returns the crown's area. `materials` start as what a part has if the mesh does not say. */
static double find_colors(const craton_mesh *mesh, const crown *shape,
                          craton_material materials[PART_COUNT])
{
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    const float *colors =
        mesh->material_count == 0 ? cr_mesh_values(mesh, CRATON_ATTRIBUTE_COLOR) : NULL;
    double sums[PART_COUNT][3] = {{0}};
    double areas[PART_COUNT] = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = cr_mesh_indices(mesh) + 3 * i;
        cr_point facing = cr_triangle_facing(positions, corners);
        double length = cr_point_length(facing);
        double low = shape->top;
        double high = shape->foot;
        for (size_t k = 0; k < 3; k++) {
            low = CR_MIN(low, cr_point_in(positions, corners[k]).y);
            high = CR_MAX(high, cr_point_in(positions, corners[k]).y);
        }
        size_t part = (low + high) / 2 > level_of(shape, 1) ? TOP : FLANK;
        part = facing.y < underside_normal * length ? UNDERSIDE : part;
        part = low < (shape->foot + shape->base) / 2 ? TRUNK : part;
        areas[part] += length / 2;
        for (size_t k = 0; k < 3 && colors; k++)
            sums[part][k] += length / 2 * (double)colors[4 * (size_t)corners[0] + k];
    }
    for (size_t part = 0; part < PART_COUNT; part++)
        for (size_t k = 0; k < 3 && colors && areas[part] > 0; k++)
            materials[part].color[k] = (float)cr_clamp(sums[part][k] / areas[part], 0, 1);
    return areas[UNDERSIDE] + areas[FLANK] + areas[TOP];
}

static void add_faces(cr_part_builder *work, const crown *shape, double foot_radius,
                      const craton_material materials[PART_COUNT])
{
    static const size_t parts[2 * RINGS] = {UNDERSIDE, FLANK, FLANK, TOP};
    for (size_t side = 0; side < SIDES; side++) {
        cr_point faces[2 * RINGS][3];
        side_triangles(shape, side, faces);
        for (size_t i = 0; i < CR_COUNT(faces); i++)
            cr_face(work, materials[parts[i]], faces[i], 3);
    }
    for (int side = 0; side < TRUNK_SIDES && shape->base > shape->foot; side++) {
        cr_point corners[3] = {[2] = shape->middles[1]};
        for (int i = 0; i < 2; i++) {
            cr_vec2 way = cr_vec2_from_yaw(2 * CR_PI * (side + i) / (double)TRUNK_SIDES);
            corners[i] = (cr_point){way.x * foot_radius, shape->foot, way.z * foot_radius};
        }
        cr_face(work, materials[TRUNK], corners, 3);
    }
}

craton_status cr_replace_with_far_tree(craton_mesh **mesh, double foot_radius, uint32_t color,
                                       craton_error *error)
{
    /* A spike of three sides looks as thick as a round trunk if its foot is this much wider. */
    const double trunk_gain = 1.5, least_radius = 0.05;
    if ((*mesh)->triangle_count <= TRIANGLES)
        return CRATON_OK;
    crown shape;
    find_heights(*mesh, foot_radius, &shape);
    if (shape.top == shape.foot)
        return CRATON_OK;
    for (size_t ring = 0; ring < RINGS; ring++)
        fit_ring(*mesh, ring, least_radius, &shape);
    craton_material materials[PART_COUNT];
    for (size_t part = 0; part < PART_COUNT; part++)
        materials[part] = cr_plain_material(part == TRUNK ? CR_WOOD : color, CR_SHAPE_GLOSS);
    narrow(&shape, find_colors(*mesh, &shape, materials));

    cr_part_builder work = cr_part_builder_begin((*mesh)->object.context, error);
    add_faces(&work, &shape, CR_MAX(trunk_gain * foot_radius, least_radius), materials);
    craton_mesh *simple = NULL;
    CR_TRY(cr_part_builder_finish(&work, &simple));
    craton_mesh_release(*mesh);
    *mesh = simple;
    return CRATON_OK;
}
