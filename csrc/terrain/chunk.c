/* A chunk is a function of its spec alone: heights are read on the world's own lattice, with one
 * more sample all round for the normals. Vertices are floats from an origin in double. That origin
 * is rounded to the terrain's `grain`, so that a float spans the chunk exactly, and origin plus
 * position is the same double on both sides of an edge. */
#include "terrain/chunk.h"

#include "core/maths.h"
#include "core/number.h"
#include "terrain/chunk_edges.h"
#include "terrain/edits/edits.h"
#include "terrain/index_cache.h"
#include "terrain/vertex_grid.h"

void cr_chunk_scratch_end_run(cr_chunk_scratch *scratch)
{
    if (scratch->held.cache)
        cr_cache_query_end(&scratch->held);
    scratch->held.cache = NULL;
}

void cr_chunk_scratch_release(cr_chunk_scratch *scratch)
{
    cr_chunk_scratch_end_run(scratch);
    cr_field_reader_release(&scratch->reader);
    cr_free(scratch->memory);
    scratch->memory = NULL;
    scratch->size = 0;
}

static craton_status make_room(craton_context *context, cr_chunk_scratch *scratch, size_t size,
                               craton_error *error)
{
    if (scratch->memory && scratch->size >= size)
        return CRATON_OK;
    cr_free(scratch->memory);
    scratch->memory = cr_allocate(context, 1, size, error);
    scratch->size = scratch->memory ? size : 0;
    return scratch->memory ? CRATON_OK : CRATON_ERROR_MEMORY;
}

static craton_status read_spec(const craton_terrain *terrain, const craton_chunk_spec *given,
                               craton_chunk_spec *spec, craton_error *error)
{
    /* Someone who stands at the limit still sees ground all round. */
    const double margin = 4096;
    double farthest = CRATON_MAX_TERRAIN_DISTANCE / terrain->options.chunk_size + margin;
    if (fabs((double)given->x) > farthest || fabs((double)given->z) > farthest)
        return CR_FAIL(error, CRATON_ERROR_LIMIT,
                       "chunk (%lld, %lld) is past the terrain's limit of %s metres",
                       (long long)given->x, (long long)given->z,
                       cr_format_double(CRATON_MAX_TERRAIN_DISTANCE).text);
    CR_TRY(cr_terrain_check_lod(terrain, given->lod, error));
    *spec = (craton_chunk_spec){.x = given->x, .z = given->z, .lod = given->lod};
    for (int side = 0; side < 4; side++) {
        spec->neighbor_lods[side] = CR_MAX(given->neighbor_lods[side], given->lod);
        if (cr_terrain_check_lod(terrain, spec->neighbor_lods[side], error) != CRATON_OK) {
            cr_prefix_error(error, "neighbor_lods");
            return CRATON_ERROR_ARGUMENT;
        }
    }
    return CRATON_OK;
}

static craton_status allocate_vertices(const craton_terrain *terrain, uint32_t count,
                                       craton_chunk *chunk, craton_error *error)
{
    craton_context *context = terrain->object.context;
    chunk->mesh = cr_object_create(context, sizeof *chunk->mesh, error);
    if (!chunk->mesh)
        return CRATON_ERROR_MEMORY;
    chunk->mesh->vertex_count = count;
    chunk->attributes = cr_vertex_grid_attributes(terrain);
    for (craton_attribute i = 0; i < CR_ATTRIBUTE_COUNT; i++)
        if (chunk->attributes >> i & 1)
            CR_TRY(cr_mesh_add_attribute(chunk->mesh, i, error));
    uint32_t layers = terrain->painting.layer_count;
    if (layers == 0)
        return CRATON_OK;
    return cr_buffer_create(context, count, layers * sizeof(float), &chunk->weights, error);
}

static craton_status set_triangles(const craton_terrain *terrain, const cr_stitching *stitching,
                                   craton_mesh *mesh, craton_error *error)
{
    craton_buffer *indices = NULL;
    CR_TRY(cr_index_cache_get(terrain->indices, stitching, &indices, error));
    craton_buffer_release(mesh->indices);
    craton_buffer_release(mesh->fans);
    mesh->indices = indices;
    mesh->fans = NULL;
    mesh->triangle_count = cr_stitching_triangle_count(stitching);
    return CRATON_OK;
}

/* The last step that can fail, so that a failed rebuild leaves the old chunk whole. */
static craton_status provide_chunk(const craton_terrain *terrain, const cr_stitching *stitching,
                                   craton_chunk **chunk, craton_error *error)
{
    if (*chunk)
        return set_triangles(terrain, stitching, (*chunk)->mesh, error);
    craton_chunk *made = cr_object_create(terrain->object.context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    craton_status status =
        allocate_vertices(terrain, cr_stitching_vertex_count(stitching), made, error);
    if (status == CRATON_OK)
        status = set_triangles(terrain, stitching, made->mesh, error);
    if (status == CRATON_OK)
        *chunk = made;
    else
        craton_chunk_release(made);
    return status;
}

static void place_grid(const craton_terrain *terrain, const craton_chunk_spec *spec,
                       cr_vertex_grid *grid)
{
    uint32_t cells = grid->patch.columns - 1;
    for (int axis = 0; axis < 2; axis++) {
        int64_t index = axis == 0 ? spec->x : spec->z;
        grid->origin[axis] = cr_chunk_corner(&terrain->lattice, index);
        for (uint32_t i = 0; i <= cells; i++) {
            grid->offsets[axis][i] = cr_chunk_offset(&terrain->lattice, index, i << spec->lod);
            grid->uvs[axis][i] = (float)i / (float)cells;
        }
    }
    if (terrain->options.texture_size != CRATON_AUTO)
        cr_vertex_grid_tile_uvs(grid, terrain->options.texture_size);
}

craton_status cr_chunk_build(craton_terrain *terrain, const craton_chunk_spec *spec,
                             cr_chunk_scratch *scratch, craton_chunk **chunk, craton_error *error)
{
    craton_chunk_spec checked;
    CR_TRY(read_spec(terrain, spec, &checked, error));
    cr_stitching stitching = cr_stitching_for(&terrain->lattice, &checked);
    uint32_t cells = stitching.cells;
    cr_patch patch = {{checked.x * cells, checked.z * cells}, cells + 1, cells + 1, checked.lod};
    size_t seams_size = cr_seams_size(cells);
    CR_TRY(make_room(terrain->object.context, scratch,
                     seams_size + cr_vertex_grid_size(terrain, patch) * sizeof(float), error));
    cr_seams seams = cr_seams_in(terrain, &checked, &stitching, scratch->memory);
    cr_vertex_grid grid =
        cr_vertex_grid_in(terrain, patch, (void *)((char *)scratch->memory + seams_size));

    uint64_t revision = cr_edits_revision(terrain->edits);
    CR_TRY(cr_vertex_grid_read(terrain, revision, &scratch->reader, &grid, error));
    CR_TRY(cr_terrain_read_samples(terrain, revision, &scratch->reader, seams.x, seams.z,
                                   4 * seams.count, seams.heights, error));
    CR_TRY(provide_chunk(terrain, &stitching, chunk, error));
    atomic_store_explicit(&terrain->has_built, true, memory_order_relaxed);

    craton_chunk *made = *chunk;
    place_grid(terrain, &checked, &grid);
    made->spec = checked;
    made->lattice = terrain->lattice;
    made->source_serial = terrain->serial;
    made->revision = revision;
    made->origin[0] = grid.origin[0];
    made->origin[2] = grid.origin[1];
    cr_vertex_grid_write(&terrain->lattice, &grid, made->mesh);
    cr_seams_close(terrain, &seams, &stitching, made->mesh);
    cr_vertex_grid_paint(terrain, &grid, made->mesh, craton_buffer_data(made->weights));
    if (stitching.has_skirt)
        cr_chunk_add_skirt(terrain, cells, made);
    return CRATON_OK;
}

craton_status craton_terrain_chunk(craton_terrain *terrain, const craton_chunk_spec *spec,
                                   craton_chunk **chunk, craton_error *error)
{
    CR_REQUIRE_RESULT(chunk, error);
    CR_REQUIRE(terrain, error);
    CR_REQUIRE(spec, error);
    cr_chunk_scratch scratch = {0};
    craton_status status = cr_chunk_build(terrain, spec, &scratch, chunk, error);
    cr_chunk_scratch_release(&scratch);
    return status;
}

static bool is_shared(const craton_buffer *buffer)
{
    return buffer && buffer->object.references > 1;
}

bool cr_chunk_is_reusable(const craton_chunk *chunk)
{
    /* Outermost first: whoever takes a part holds its owner while doing so. */
    const craton_mesh *mesh = chunk->mesh;
    if (chunk->object.references > 1 || mesh->object.references > 1)
        return false;
    for (craton_attribute i = 0; i < CR_ATTRIBUTE_COUNT; i++)
        if (is_shared(mesh->attributes[i]))
            return false;
    return !is_shared(chunk->weights) && cr_mesh_attributes(mesh) == chunk->attributes;
}

bool cr_chunk_is_stale(cr_edits *edits, const craton_chunk *chunk)
{
    if (!edits)
        return false;
    /* Each edge's normals reach one of its own steps outward. */
    const craton_chunk_spec *spec = &chunk->spec;
    int64_t resolution = chunk->lattice.resolution;
    double step = chunk->lattice.step;
    int64_t reach[4];
    for (int side = 0; side < 4; side++)
        reach[side] = (int64_t)1 << spec->neighbor_lods[side];
    const double low[2] = {(double)(spec->x * resolution - reach[CRATON_WEST]) * step,
                           (double)(spec->z * resolution - reach[CRATON_NORTH]) * step};
    const double high[2] = {(double)((spec->x + 1) * resolution + reach[CRATON_EAST]) * step,
                            (double)((spec->z + 1) * resolution + reach[CRATON_SOUTH]) * step};
    return cr_edits_touch(edits, chunk->revision, low, high);
}

void craton_chunk_retain(craton_chunk *chunk)
{
    cr_object_retain(chunk);
}

void craton_chunk_release(craton_chunk *chunk)
{
    if (!cr_object_release(chunk))
        return;
    craton_mesh_release(chunk->mesh);
    craton_buffer_release(chunk->weights);
    craton_scene_release(chunk->scene);
    craton_pbr_material_release(chunk->material);
    craton_buffer_release(chunk->samples);
    cr_object_destroy(chunk);
}

const craton_chunk_spec *craton_chunk_get_spec(const craton_chunk *chunk)
{
    return chunk ? &chunk->spec : NULL;
}

const double *craton_chunk_origin(const craton_chunk *chunk)
{
    return chunk ? chunk->origin : NULL;
}

craton_mesh *craton_chunk_mesh(const craton_chunk *chunk)
{
    return chunk ? chunk->mesh : NULL;
}

craton_buffer *craton_chunk_weights(const craton_chunk *chunk)
{
    return chunk ? chunk->weights : NULL;
}

craton_scene *craton_chunk_scene(const craton_chunk *chunk)
{
    return chunk ? chunk->scene : NULL;
}
