/* Normals with no table of fans: each triangle adds its own to its three corners. */
#include "core/job.h"
#include "core/maths.h"
#include "mesh/angles.h"
#include "mesh/normals.h"

#include <string.h>

enum { BLOCK = 128, TRIANGLES_PER_REPORT = 64 * BLOCK };

/* One list for each axis, so that the roots and divisions are vectorised. */
typedef struct directions {
    double x[BLOCK], y[BLOCK], z[BLOCK];
} directions;

static void put(directions *block, size_t index, cr_point direction)
{
    block->x[index] = direction.x;
    block->y[index] = direction.y;
    block->z[index] = direction.z;
}

static cr_point get(const directions *block, size_t index)
{
    return (cr_point){block->x[index], block->y[index], block->z[index]};
}

/* DBL_MIN leaves one of no length as it is, and is lost beside any other. */
static void normalize(directions *block)
{
    for (size_t i = 0; i < BLOCK; i++) {
        cr_point direction = get(block, i);
        put(block, i,
            cr_point_scale(direction, 1 / sqrt(cr_point_dot(direction, direction) + DBL_MIN)));
    }
}

static void add_to(float *sum, cr_point share)
{
    sum[0] += (float)share.x;
    sum[1] += (float)share.y;
    sum[2] += (float)share.z;
}

static void add_triangles(const craton_mesh *mesh, size_t first, craton_weighting weighting,
                          directions *block, float *sums)
{
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    const uint32_t *corners = cr_mesh_indices(mesh) + 3 * first;
    size_t count = CR_MIN(BLOCK, mesh->triangle_count - first);
    for (size_t i = 0; i < count; i++)
        put(block, i, cr_triangle_facing(positions, corners + 3 * i));
    if (weighting != CRATON_WEIGHTING_AREA)
        normalize(block);
    if (weighting == CRATON_WEIGHTING_ANGLE) {
        cr_angles angles = {.mesh = mesh};
        for (size_t i = 0; i < 3 * count; i++)
            add_to(sums + 3 * (size_t)corners[i],
                   cr_point_scale(get(block, i / 3), cr_corner_angle(&angles, 3 * first + i)));
        return;
    }
    for (size_t i = 0; i < count; i++, corners += 3) {
        cr_point facing = get(block, i);
        add_to(sums + 3 * (size_t)corners[0], facing);
        add_to(sums + 3 * (size_t)corners[1], facing);
        add_to(sums + 3 * (size_t)corners[2], facing);
    }
}

/* False if a sum is not finite. */
static bool finish_normals(float *sums, size_t count, directions *block)
{
    for (size_t i = 0; i < count; i++)
        put(block, i, cr_point_in(sums, i));
    normalize(block);
    for (size_t i = 0; i < count; i++) {
        cr_point normal = get(block, i);
        double square = cr_point_dot(normal, normal);
        if (isnan(square))
            return false;
        cr_point_store(sums + 3 * i, square > 0 ? normal : CR_UP);
    }
    return true;
}

craton_status cr_sum_normals(craton_mesh *mesh, craton_weighting weighting, craton_error *error)
{
    float *sums = cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL);
    memset(sums, 0, 3 * sizeof *sums * mesh->vertex_count);
    directions block = {0};
    cr_job job = cr_job_begin(mesh->object.context, "computing normals", mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i += BLOCK) {
        if (i > 0 && i % TRIANGLES_PER_REPORT == 0)
            CR_TRY(cr_job_advance(&job, TRIANGLES_PER_REPORT, error));
        add_triangles(mesh, i, weighting, &block, sums);
    }
    for (size_t i = 0; i < mesh->vertex_count; i += BLOCK)
        /* Fans sum in doubles, which cannot overflow, and name a position that is not finite. */
        if (!finish_normals(sums + 3 * i, CR_MIN(BLOCK, mesh->vertex_count - i), &block))
            return cr_fan_normals(mesh, NULL, weighting, error);
    return CRATON_OK;
}
