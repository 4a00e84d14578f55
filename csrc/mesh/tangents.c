/* Tangents point along u. Crossed with the normal and times the handedness, they point up the
 * picture, which is against v. */
#include "core/map.h"
#include "craton/mesh_operations.h"
#include "mesh/angles.h"
#include "mesh/normals.h"
#include "mesh/values.h"
#include "mesh/vertices.h"

enum { UPRIGHT, MIRRORED };

/* Which way u grows across a triangle, and its handedness, or CR_ABSENT if its UVs have no area. */
static uint32_t find_u(const craton_mesh *mesh, const uint32_t triangle[3], cr_point *along)
{
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    const float *uvs = cr_mesh_values(mesh, CRATON_ATTRIBUTE_UV);
    cr_point sides[2];
    double u[2];
    double v[2];
    for (size_t i = 0; i < 2; i++) {
        size_t from = triangle[0];
        size_t to = triangle[i + 1];
        sides[i] = cr_point_sub(cr_point_in(positions, to), cr_point_in(positions, from));
        u[i] = (double)uvs[2 * to] - (double)uvs[2 * from];
        v[i] = (double)uvs[2 * to + 1] - (double)uvs[2 * from + 1];
    }
    double area = u[0] * v[1] - u[1] * v[0];
    *along = cr_point_sub(cr_point_scale(sides[0], v[1]), cr_point_scale(sides[1], v[0]));
    *along = cr_point_scale(*along, area < 0 ? -1 : 1);
    return area < 0 ? UPRIGHT : area > 0 ? MIRRORED : CR_ABSENT;
}

static cr_point normal_at(const craton_mesh *mesh, size_t vertex)
{
    return cr_point_unit(cr_point_in(cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL), vertex), CR_UP);
}

/* The direction of the part of `along` that is square to the normal, or 0. */
static cr_point across(cr_point normal, cr_point along)
{
    cr_point rest = cr_point_sub(along, cr_point_scale(normal, cr_point_dot(along, normal)));
    bool has_any = cr_point_dot(rest, rest) > 1e-16 * cr_point_dot(along, along);
    cr_point none = {0, 0, 0};
    return has_any ? cr_point_unit(rest, none) : none;
}

static void store_tangent(craton_mesh *mesh, size_t vertex, cr_point along)
{
    cr_point normal = normal_at(mesh, vertex);
    cr_point any = fabs(normal.x) < 0.9 ? (cr_point){1, 0, 0} : (cr_point){0, 0, 1};
    cr_point_store(cr_mesh_values(mesh, CRATON_ATTRIBUTE_TANGENT) + 4 * vertex,
                   cr_point_unit(across(normal, along), across(normal, any)));
}

static cr_point share_of(const craton_mesh *mesh, cr_angles *angles, size_t corner, cr_point along)
{
    cr_point normal = normal_at(mesh, cr_mesh_indices(mesh)[corner]);
    return cr_point_scale(across(normal, along), cr_corner_angle(angles, corner));
}

static void set_tangents(craton_mesh *mesh, cr_point *sums)
{
    cr_angles angles = {.mesh = mesh};
    float *tangents = cr_mesh_values(mesh, CRATON_ATTRIBUTE_TANGENT);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        tangents[4 * i + 3] = 1;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *triangle = cr_mesh_indices(mesh) + 3 * i;
        cr_point along;
        uint32_t hand = find_u(mesh, triangle, &along);
        for (size_t j = 0; j < 3 && hand != CR_ABSENT; j++) {
            size_t vertex = triangle[j];
            sums[vertex] = cr_point_add(sums[vertex], share_of(mesh, &angles, 3 * i + j, along));
            tangents[4 * vertex + 3] = hand == MIRRORED ? -1.0F : 1.0F;
        }
    }
    for (size_t i = 0; i < mesh->vertex_count; i++)
        store_tangent(mesh, i, sums[i]);
}

/* As `set_tangents`, with the tangents themselves to hold the sums. */
static void sum_in_place(craton_mesh *mesh, float *tangents)
{
    cr_angles angles = {.mesh = mesh};
    for (size_t i = 0; i < mesh->vertex_count; i++)
        cr_point_store(tangents + 4 * i, (cr_point){0, 0, 0});
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *triangle = cr_mesh_indices(mesh) + 3 * i;
        cr_point along;
        uint32_t hand = find_u(mesh, triangle, &along);
        for (size_t j = 0; j < 3 && hand != CR_ABSENT; j++) {
            float *sum = tangents + 4 * (size_t)triangle[j];
            cr_point share = share_of(mesh, &angles, 3 * i + j, along);
            cr_point_store(sum, cr_point_add(cr_point_in(sum, 0), share));
        }
    }
}

void cr_refresh_tangents(craton_mesh *mesh)
{
    float *tangents = cr_mesh_values(mesh, CRATON_ATTRIBUTE_TANGENT);
    if (tangents && mesh->attributes[CRATON_ATTRIBUTE_UV])
        sum_in_place(mesh, tangents);
    for (size_t i = 0; tangents && i < mesh->vertex_count; i++)
        store_tangent(mesh, i, cr_point_in(tangents + 4 * i, 0));
}

static craton_status add_tangents(const craton_mesh *mesh, cr_scratch *work, craton_mesh **result,
                                  craton_error *error)
{
    uint32_t *hands = cr_scratch_allocate(work, mesh->triangle_count, 3 * sizeof *hands, error);
    if (!hands)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i += 3) {
        cr_point along;
        hands[i] = hands[i + 1] = hands[i + 2] = find_u(mesh, cr_mesh_indices(mesh) + i, &along);
    }
    craton_mesh *made = NULL;
    CR_TRY(cr_mesh_split(mesh, hands, cr_mesh_attributes(mesh) | CR_HAS(TANGENT), &made, error));
    cr_point *sums = cr_scratch_zeros(work, made->vertex_count, sizeof *sums, error);
    if (sums)
        set_tangents(made, sums);
    return cr_mesh_hand_over(sums ? CRATON_OK : CRATON_ERROR_MEMORY, made, result);
}

craton_status craton_mesh_with_tangents(const craton_mesh *mesh, craton_mesh **result,
                                        craton_error *error)
{
    CR_REQUIRE_RESULT(result, error);
    CR_REQUIRE(mesh, error);
    if (!mesh->attributes[CRATON_ATTRIBUTE_NORMAL] || !mesh->attributes[CRATON_ATTRIBUTE_UV])
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "tangents come from normals and uvs, but the mesh has no %s",
                       mesh->attributes[CRATON_ATTRIBUTE_UV] ? "normals" : "uvs");
    CR_TRY(cr_mesh_check_finite(mesh, error));
    cr_scratch work = {.context = mesh->object.context};
    craton_status status = add_tangents(mesh, &work, result, error);
    cr_scratch_release(&work);
    return status;
}
