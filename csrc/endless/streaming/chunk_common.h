/* What all the chunks of one endless world have in common. Any thread may use it. */
#ifndef CR_ENDLESS_STREAMING_CHUNK_COMMON_H
#define CR_ENDLESS_STREAMING_CHUNK_COMMON_H

#include "terrain/index_cache.h"

typedef struct cr_chunk_common {
    uint64_t serial;
    cr_lattice lattice;
    cr_index_cache *indices;
    float linear[UINT8_MAX + 1]; /* Of each sRGB byte. */
} cr_chunk_common;

/* The caller frees `*common`, even if this fails. */
craton_status cr_chunk_common_create(craton_context *context, cr_chunk_common **common,
                                     craton_error *error);
void cr_chunk_common_free(cr_chunk_common *common);

#endif
