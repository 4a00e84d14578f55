#include "endless/streaming/chunk.h"

#include "core/number.h"
#include "craton/endless_streaming.h"
#include "endless/scene.h"
#include "endless/streaming/chunk_common.h"
#include "endless/streaming/chunk_mesh.h"
#include "endless/streaming/samples.h"

static craton_status check_lod(const char *name, uint32_t lod, craton_error *error)
{
    if (lod <= CRATON_MAX_ENDLESS_CHUNK_LOD)
        return CRATON_OK;
    return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s must be from 0 to %d, got %u", name,
                   CRATON_MAX_ENDLESS_CHUNK_LOD, lod);
}

static craton_status read_spec(const craton_chunk_spec *given, craton_chunk_spec *spec,
                               craton_error *error)
{
    /* Someone who stands at the limit still sees ground all round. */
    const double farthest = ((double)CRATON_MAX_ENDLESS_DISTANCE + 2 * CRATON_MAX_VIEW_DISTANCE) /
                            CRATON_ENDLESS_CHUNK_SIZE;
    if (fabs((double)given->x) > farthest || fabs((double)given->z) > farthest)
        return CR_FAIL(error, CRATON_ERROR_LIMIT,
                       "chunk (%lld, %lld) is past the world's limit of %s metres",
                       (long long)given->x, (long long)given->z,
                       cr_format_double(CRATON_MAX_ENDLESS_DISTANCE).text);
    CR_TRY(check_lod("lod", given->lod, error));
    *spec = *given;
    for (int side = 0; side < 4; side++) {
        CR_TRY(check_lod("neighbor_lods", given->neighbor_lods[side], error));
        spec->neighbor_lods[side] = CR_MAX(given->neighbor_lods[side], given->lod);
    }
    for (int corner = 0; corner < 4; corner++) {
        CR_TRY(check_lod("corner_lods", given->corner_lods[corner], error));
        uint8_t least = (uint8_t)cr_least_corner_lod(spec, corner);
        spec->corner_lods[corner] = CR_MAX(given->corner_lods[corner], least);
    }
    return CRATON_OK;
}

static bool only_restitches(const craton_chunk *chunk, const craton_chunk *previous)
{
    return previous && previous->source_serial == chunk->source_serial &&
           previous->spec.x == chunk->spec.x && previous->spec.z == chunk->spec.z &&
           previous->spec.lod == chunk->spec.lod;
}

static void share_contents(craton_chunk *chunk, const craton_chunk *previous)
{
    craton_buffer_retain(chunk->samples = previous->samples);
    craton_pbr_material_retain(chunk->material = previous->material);
    craton_scene_retain(chunk->scene = previous->scene);
}

static craton_status make_contents(cr_query *query, craton_chunk *chunk)
{
    cr_window window = cr_chunk_window(&chunk->spec, chunk->spec.lod);
    CR_TRY(cr_buffer_create(query->context, cr_ground_samples_size(window), 1, &chunk->samples,
                            query->error));
    CR_TRY(
        cr_read_ground_samples(query, window, cr_ground_samples_in(window, chunk->samples->data)));
    if (window.lod <= CR_LAST_TEXTURED_LOD)
        CR_TRY(cr_window_ground_material(query, window, &chunk->material));
    CR_TRY(craton_scene_create(query->context, &chunk->scene, query->error));
    return cr_add_window_things(query, window, (cr_vec2){chunk->origin[0], chunk->origin[2]},
                                chunk->scene);
}

static craton_status fill_chunk(cr_query *query, const craton_chunk_spec *spec,
                                const craton_chunk *previous, craton_chunk *chunk)
{
    CR_TRY(read_spec(spec, &chunk->spec, query->error));
    chunk->lattice = query->world->chunks->lattice;
    chunk->source_serial = query->world->chunks->serial;
    chunk->origin[0] = cr_chunk_corner(&chunk->lattice, spec->x);
    chunk->origin[2] = cr_chunk_corner(&chunk->lattice, spec->z);
    if (only_restitches(chunk, previous))
        share_contents(chunk, previous);
    else
        CR_TRY(make_contents(query, chunk));
    return cr_mesh_chunk(query, chunk);
}

craton_status cr_build_endless_chunk(void *owner, const craton_chunk_spec *spec,
                                     const craton_chunk *previous, cr_chunk_scratch *scratch,
                                     craton_chunk **chunk, craton_error *error)
{
    cr_query query = cr_query_begin(owner, error);
    craton_chunk *made = cr_object_create(query.context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    if (scratch->held.cache)
        query.cache = scratch->held;
    query.cache.error = error;
    craton_status status = fill_chunk(&query, spec, previous, made);
    scratch->held = query.cache;
    if (status == CRATON_OK)
        *chunk = made;
    else
        craton_chunk_release(made);
    return status;
}

craton_status craton_endless_world_chunk(const craton_endless_world *world,
                                         const craton_chunk_spec *spec,
                                         const craton_chunk *previous, craton_chunk **chunk,
                                         craton_error *error)
{
    CR_REQUIRE_RESULT(chunk, error);
    CR_REQUIRE(world, error);
    CR_REQUIRE(spec, error);
    cr_chunk_scratch scratch = {0};
    craton_status status =
        cr_build_endless_chunk((void *)world, spec, previous, &scratch, chunk, error);
    cr_chunk_scratch_release(&scratch);
    return status;
}
