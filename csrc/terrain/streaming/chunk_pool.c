#include "terrain/streaming/chunk_pool.h"

#include "terrain/chunk.h"

#include <string.h>

craton_status cr_chunk_pool_init(cr_chunk_pool *pool, craton_context *context, const cr_area *area,
                                 craton_error *error)
{
    pool->capacity = area->count;
    pool->chunks = (craton_chunk **)cr_allocate(context, pool->capacity * (area->lod_count + 1),
                                                sizeof(craton_chunk *), error);
    return pool->chunks ? CRATON_OK : CRATON_ERROR_MEMORY;
}

static craton_chunk *pop(cr_chunk_pool *pool, uint32_t lod)
{
    return pool->chunks[lod * pool->capacity + --pool->counts[lod]];
}

void cr_chunk_pool_release(cr_chunk_pool *pool)
{
    for (uint32_t lod = 0; lod < CR_COUNT(pool->counts); lod++)
        while (pool->counts[lod] > 0)
            craton_chunk_release(pop(pool, lod));
    cr_free((void *)pool->chunks);
    cr_release_retired(&pool->retired);
}

void cr_chunk_pool_put(cr_chunk_pool *pool, craton_chunk *chunk)
{
    if (!chunk)
        return;
    if (!pool->chunks) {
        chunk->next_retired = pool->retired;
        pool->retired = chunk;
    } else if (pool->counts[chunk->spec.lod] < pool->capacity) {
        pool->chunks[chunk->spec.lod * pool->capacity + pool->counts[chunk->spec.lod]++] = chunk;
    } else {
        craton_chunk_release(chunk);
    }
}

void cr_chunk_pool_begin_update(cr_chunk_pool *pool)
{
    memcpy(pool->available, pool->counts, sizeof pool->available);
}

craton_chunk *cr_chunk_pool_take(cr_chunk_pool *pool, uint32_t lod)
{
    while (pool->available[lod] > 0) {
        craton_chunk **place = &pool->chunks[lod * pool->capacity + --pool->available[lod]];
        craton_chunk *chunk = *place;
        *place = pop(pool, lod);
        if (cr_chunk_is_reusable(chunk))
            return chunk;
        craton_chunk_release(chunk);
    }
    return NULL;
}

craton_chunk *cr_chunk_pool_take_retired(cr_chunk_pool *pool)
{
    craton_chunk *list = pool->retired;
    pool->retired = NULL;
    return list;
}

void cr_release_retired(craton_chunk **list)
{
    while (*list) {
        craton_chunk *chunk = *list;
        *list = chunk->next_retired;
        craton_chunk_release(chunk);
    }
}
