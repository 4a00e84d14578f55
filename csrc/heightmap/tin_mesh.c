/* A network as meshes. */
#include "core/job.h"
#include "core/maths.h"
#include "heightmap/tin.h"
#include "mesh/mesh.h"

#include <string.h>

/* Gives a vertex what a mesh of the whole grid has at that sample. */
static void put_vertex(const cr_ground *ground, uint32_t column, uint32_t row, craton_mesh *mesh,
                       size_t vertex)
{
    size_t west = column > 0;
    cr_ground strip = *ground; /* The sample and those beside it. */
    strip.heights += column - west;
    strip.first[0] += (double)(column - west);
    strip.columns = (uint32_t)west + 1 + (column + 1 < ground->columns);
    float values[9];
    cr_ground_positions(&strip, row, values);
    memcpy(cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION) + 3 * vertex, values + 3 * west,
           3 * sizeof *values);
    cr_ground_normals(&strip, row, values);
    memcpy(cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL) + 3 * vertex, values + 3 * west,
           3 * sizeof *values);
    float *uv = cr_mesh_values(mesh, CRATON_ATTRIBUTE_UV) + 2 * vertex;
    uv[0] = (float)column / (float)(ground->columns - 1);
    uv[1] = (float)row / (float)(ground->rows - 1);
}

craton_status cr_tin_tile_mesh(craton_context *context, const cr_tin *tin, size_t index,
                               craton_mesh **mesh, craton_error *error)
{
    const cr_tin_tile *tile = &tin->tiles[index];
    CR_TRY(cr_mesh_create(context, tile->point_count, tile->triangle_count,
                          CR_HAS(NORMAL) | CR_HAS(UV), mesh, error));
    for (size_t i = 0; i < tile->point_count; i++)
        put_vertex(&tin->ground, tile->left + tile->points[i].column,
                   tile->top + tile->points[i].row, *mesh, i);
    uint32_t *indices = cr_mesh_indices(*mesh);
    for (size_t i = 0; i < 3 * (size_t)tile->triangle_count; i++)
        indices[i] = tile->triangles[i / 3].corners[i % 3];
    return CRATON_OK;
}

/* Fills `numbers`, which is zeroed, with one more than the vertex that each sample becomes. */
static uint32_t number_vertices(const cr_tin *tin, uint32_t *numbers)
{
    for (size_t i = 0; i < cr_tin_tile_count(tin); i++)
        for (size_t k = 0; k < tin->tiles[i].point_count; k++)
            numbers[cr_tin_sample(tin, &tin->tiles[i], k)] = 1;
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)tin->ground.columns * tin->ground.rows; i++)
        numbers[i] = numbers[i] ? ++count : 0;
    return count;
}

static craton_status join_tiles(const cr_tin *tin, const uint32_t *numbers, craton_mesh *mesh,
                                craton_error *error)
{
    uint32_t *indices = cr_mesh_indices(mesh);
    cr_job job = cr_job_begin(mesh->object.context, "meshing", cr_tin_tile_count(tin));
    for (size_t i = 0; i < cr_tin_tile_count(tin); i++) {
        const cr_tin_tile *tile = &tin->tiles[i];
        for (size_t k = 0; k < tile->point_count; k++)
            put_vertex(&tin->ground, tile->left + tile->points[k].column,
                       tile->top + tile->points[k].row, mesh,
                       numbers[cr_tin_sample(tin, tile, k)] - 1);
        for (size_t k = 0; k < 3 * (size_t)tile->triangle_count; k++)
            *indices++ =
                numbers[cr_tin_sample(tin, tile, tile->triangles[k / 3].corners[k % 3])] - 1;
        CR_TRY(cr_job_advance(&job, 1, error));
    }
    return CRATON_OK;
}

craton_status cr_tin_mesh(craton_context *context, const cr_tin *tin, craton_mesh **mesh,
                          craton_error *error)
{
    cr_scratch work = {.context = context};
    uint32_t *numbers = cr_scratch_zeros(&work, (size_t)tin->ground.columns * tin->ground.rows,
                                         sizeof *numbers, error);
    if (!numbers)
        return CRATON_ERROR_MEMORY;
    craton_mesh *made = NULL;
    craton_status status =
        cr_mesh_create(context, number_vertices(tin, numbers), cr_tin_triangle_count(tin),
                       CR_HAS(NORMAL) | CR_HAS(UV), &made, error);
    if (status == CRATON_OK)
        status = join_tiles(tin, numbers, made, error);
    cr_scratch_release(&work);
    return cr_mesh_hand_over(status, made, mesh);
}
