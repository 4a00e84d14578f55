#include "mesh/merge.h"

#include "core/job.h"
#include "mesh/material.h"
#include "mesh/point.h"
#include "mesh/values.h"

#include <string.h>

enum { VERTICES_PER_REPORT = 16384 };

craton_status cr_refuse_far_vertex(craton_error *error)
{
    return CR_FAIL(error, CRATON_ERROR_LIMIT, "a vertex would lie too far out for a float");
}

static bool place_positions(const cr_affine *map, const float *from, size_t count, float *to)
{
    for (size_t i = 0; i < 3 * count; i += 3) {
        cr_point placed = cr_point_placed(map, cr_point_load(from + i));
        if (!cr_point_fits_float(placed))
            return false;
        cr_point_store(to + i, placed);
    }
    return true;
}

static bool only_moves(const cr_affine *map)
{
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            if (map->rows[i][j] != (i == j))
                return false;
    return true;
}

static void turn_directions(const cr_affine *map, const float *from, size_t count, size_t width,
                            float *to)
{
    for (size_t i = 0; i < width * count; i += width)
        cr_point_store(to + i, cr_point_unit(cr_point_turned(map, cr_point_load(from + i)), CR_UP));
}

/* Areas are taken as shares of the whole mesh's size, so that their sums fit floats. */
static void sum_normals(const craton_mesh *mesh, float *normals)
{
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    const uint32_t *indices = cr_mesh_indices(mesh);
    cr_bounds bounds = cr_mesh_bounds(mesh);
    cr_point span = cr_point_sub(cr_point_load(bounds.high), cr_point_load(bounds.low));
    double share = 1 / (cr_point_dot(span, span) + DBL_MIN);
    memset(normals, 0, 3 * sizeof *normals * mesh->vertex_count);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i += 3) {
        cr_point facing = cr_point_scale(cr_triangle_facing(positions, indices + i), share);
        for (size_t j = i; j < i + 3; j++) {
            float *sum = normals + 3 * (size_t)indices[j];
            cr_point_store(sum, cr_point_add(cr_point_load(sum), facing));
        }
    }
}

static void place_normals(const cr_mesh_part *part, float *to)
{
    const float *from = cr_mesh_values(part->mesh, CRATON_ATTRIBUTE_NORMAL);
    if (from && only_moves(&part->map)) {
        cr_copy_tidy(CRATON_ATTRIBUTE_NORMAL, from, part->mesh->vertex_count, to);
        return;
    }
    if (!from)
        sum_normals(part->mesh, to);
    cr_affine map = cr_affine_for_normals(&part->map);
    turn_directions(&map, from ? from : to, part->mesh->vertex_count, 3, to);
}

static void place_tangents(const cr_mesh_part *part, bool mirrors, float *to)
{
    const float *from = cr_mesh_values(part->mesh, CRATON_ATTRIBUTE_TANGENT);
    turn_directions(&part->map, from, part->mesh->vertex_count, 4, to);
    for (size_t i = 3; i < 4 * (size_t)part->mesh->vertex_count; i += 4)
        to[i] = (from[i] < 0) != mirrors ? -1.0F : 1.0F;
}

static void copy_or_fill(const craton_mesh *mesh, craton_attribute attribute, float *to)
{
    const float *from = cr_mesh_values(mesh, attribute);
    if (from)
        cr_copy_tidy(attribute, from, mesh->vertex_count, to);
    else if (attribute == CRATON_ATTRIBUTE_COLOR)
        cr_paint(&cr_default_material, mesh->vertex_count, to, NULL);
    else
        memset(to, 0, sizeof *to * craton_attribute_width(attribute) * mesh->vertex_count);
}

craton_status cr_mesh_place(const cr_mesh_part *part, const cr_mesh_room *room, craton_error *error)
{
    const craton_mesh *mesh = part->mesh;
    bool mirrors = cr_affine_determinant(&part->map) < 0;
    if (!place_positions(&part->map, cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION),
                         mesh->vertex_count, room->values[CRATON_ATTRIBUTE_POSITION]))
        return cr_refuse_far_vertex(error);
    for (craton_attribute i = CRATON_ATTRIBUTE_NORMAL; i < CR_ATTRIBUTE_COUNT; i++) {
        if (!room->values[i])
            continue;
        if (i == CRATON_ATTRIBUTE_NORMAL)
            place_normals(part, room->values[i]);
        else if (i == CRATON_ATTRIBUTE_TANGENT)
            place_tangents(part, mirrors, room->values[i]);
        else
            copy_or_fill(mesh, i, room->values[i]);
    }
    const uint32_t *indices = cr_mesh_indices(mesh);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i += 3) {
        room->indices[i] = room->first_vertex + indices[i];
        room->indices[i + 1] = room->first_vertex + indices[i + (mirrors ? 2 : 1)];
        room->indices[i + 2] = room->first_vertex + indices[i + (mirrors ? 1 : 2)];
    }
    return CRATON_OK;
}

static craton_status place_parts(const cr_mesh_part *parts, size_t count, craton_mesh *whole,
                                 craton_error *error)
{
    cr_job job = cr_job_begin(whole->object.context, "merging meshes", whole->vertex_count);
    cr_mesh_room room = {.indices = cr_mesh_indices(whole)};
    for (size_t i = 0; i < count; i++) {
        for (craton_attribute j = 0; j < CR_ATTRIBUTE_COUNT; j++)
            if (whole->attributes[j])
                room.values[j] = cr_mesh_values(whole, j) +
                                 (size_t)room.first_vertex * craton_attribute_width(j);
        CR_TRY(cr_mesh_place(&parts[i], &room, error));
        room.first_vertex += parts[i].mesh->vertex_count;
        room.indices += 3 * (size_t)parts[i].mesh->triangle_count;
        if (room.first_vertex - job.done >= VERTICES_PER_REPORT)
            CR_TRY(cr_job_advance(&job, room.first_vertex - job.done, error));
    }
    return CRATON_OK;
}

craton_status cr_mesh_merge(craton_context *context, const cr_mesh_part *parts, size_t count,
                            craton_mesh **mesh, craton_error *error)
{
    *mesh = NULL;
    uint64_t vertices = 0;
    uint64_t triangles = 0;
    uint32_t in_any = 0;
    uint32_t allowed = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const craton_mesh *part = parts[i].mesh;
        if ((i == 0 || part != parts[i - 1].mesh) &&
            cr_mesh_check_finite(part, error) != CRATON_OK) {
            if (count > 1)
                cr_prefix_error(error, "mesh %zu", i);
            return CRATON_ERROR_ARGUMENT;
        }
        vertices += part->vertex_count;
        triangles += part->triangle_count;
        in_any |= cr_mesh_attributes(part);
        if (!part->attributes[CRATON_ATTRIBUTE_TANGENT])
            allowed = ~CR_HAS(TANGENT);
    }
    craton_mesh *made = NULL;
    CR_TRY(cr_mesh_create(context, vertices, triangles, in_any & allowed, &made, error));
    return cr_mesh_hand_over(place_parts(parts, count, made, error), made, mesh);
}
