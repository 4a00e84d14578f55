/* Chunks that are no longer shown. They are kept so that their memory serves the next or, if their
 * source recycles none, until they can be freed without holding up a frame. */
#ifndef CR_TERRAIN_STREAMING_CHUNK_POOL_H
#define CR_TERRAIN_STREAMING_CHUNK_POOL_H

#include "terrain/streaming/area.h"

/* A stack for each LOD. */
typedef struct cr_chunk_pool {
    craton_chunk **chunks;
    size_t capacity;
    size_t counts[CR_MAX_LOD_DISTANCES + 1];
    size_t available[CR_MAX_LOD_DISTANCES + 1]; /* How many at the bottom may be taken. */
    craton_chunk *retired;                      /* In place of those, a list. */
} cr_chunk_pool;

/* Takes a zeroed pool. Without this call, it recycles nothing. */
craton_status cr_chunk_pool_init(cr_chunk_pool *pool, craton_context *context, const cr_area *area,
                                 craton_error *error);
void cr_chunk_pool_release(cr_chunk_pool *pool);

/* Takes over the caller's hold on a chunk, which may be NULL. Others may still hold it too. */
void cr_chunk_pool_put(cr_chunk_pool *pool, craton_chunk *chunk);

/* Makes all that has been put so far available. It waits until now, since the caller cannot let go
 * of a chunk before an update has reported it gone. */
void cr_chunk_pool_begin_update(cr_chunk_pool *pool);

/* One that may be overwritten, or NULL. Any found still in use are left to their holders. */
craton_chunk *cr_chunk_pool_take(cr_chunk_pool *pool, uint32_t lod);

/* Hands over the list of those that are not recycled. */
craton_chunk *cr_chunk_pool_take_retired(cr_chunk_pool *pool);

/* Releases such a list, and leaves it empty. */
void cr_release_retired(craton_chunk **list);

#endif
