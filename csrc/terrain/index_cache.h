/* The index buffers that a terrain's chunks share. Any thread may use it. */
#ifndef CR_TERRAIN_INDEX_CACHE_H
#define CR_TERRAIN_INDEX_CACHE_H

#include "core/buffer.h"
#include "terrain/stitching.h"

typedef struct cr_index_cache cr_index_cache;

craton_status cr_index_cache_create(craton_context *context, cr_index_cache **cache,
                                    craton_error *error);
void cr_index_cache_free(cr_index_cache *cache);

/* The caller releases `*indices`. A buffer is never forgotten while anything else holds it. */
craton_status cr_index_cache_get(cr_index_cache *cache, const cr_stitching *stitching,
                                 craton_buffer **indices, craton_error *error);

#endif
