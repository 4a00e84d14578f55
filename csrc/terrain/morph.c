/* The heights from which a chunk can be eased in, to hide that it replaces another. */
#include "mesh/mesh.h"
#include "terrain/chunk.h"
#include "terrain/stitching.h"

static float height_of(const craton_chunk *chunk, size_t vertex)
{
    return cr_mesh_values(chunk->mesh, CRATON_ATTRIBUTE_POSITION)[3 * vertex + 1];
}

static float height_under(const craton_chunk *chunk, const craton_chunk *previous, uint32_t column,
                          uint32_t row)
{
    const craton_chunk_spec *spec = &chunk->spec;
    const cr_lattice *lattice = &chunk->lattice;
    double x = chunk->origin[0] + (double)cr_chunk_offset(lattice, spec->x, column << spec->lod);
    double z = chunk->origin[2] + (double)cr_chunk_offset(lattice, spec->z, row << spec->lod);
    double height;
    cr_chunk_surface(previous, x, z, &height, NULL);
    return (float)height;
}

static void fill_heights(const craton_chunk *chunk, const craton_chunk *previous, float *heights)
{
    uint32_t cells = chunk->lattice.resolution >> chunk->spec.lod;
    bool is_same_grid = previous->spec.lod == chunk->spec.lod;
    for (uint32_t row = 0, vertex = 0; row <= cells; row++)
        for (uint32_t column = 0; column <= cells; column++, vertex++)
            heights[vertex] = is_same_grid ? height_of(previous, vertex)
                                           : height_under(chunk, previous, column, row);
    for (int side = 0; chunk->lattice.has_skirt && side < 4; side++)
        for (uint32_t along = 0; along <= cells; along++) {
            uint32_t top = cr_edge_vertex(cells, side, along);
            uint32_t foot = cr_skirt_vertex(cells, side, along);
            heights[foot] = heights[top] + (height_of(chunk, foot) - height_of(chunk, top));
        }
}

craton_status craton_chunk_morph_heights(const craton_chunk *chunk, const craton_chunk *previous,
                                         craton_buffer **heights, craton_error *error)
{
    CR_REQUIRE_RESULT(heights, error);
    CR_REQUIRE(chunk, error);
    CR_REQUIRE(previous, error);
    if (previous->source_serial != chunk->source_serial)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "previous is from another terrain or world");
    if (previous->spec.x != chunk->spec.x || previous->spec.z != chunk->spec.z)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "previous must be chunk (%lld, %lld) too, got (%lld, %lld)",
                       (long long)chunk->spec.x, (long long)chunk->spec.z,
                       (long long)previous->spec.x, (long long)previous->spec.z);
    CR_TRY(cr_buffer_create(chunk->object.context, chunk->mesh->vertex_count, sizeof(float),
                            heights, error));
    fill_heights(chunk, previous, (*heights)->data);
    return CRATON_OK;
}
