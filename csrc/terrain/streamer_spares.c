#include "terrain/streamer_spares.h"

#include "terrain/chunk.h"

#include <string.h>

craton_status cr_spares_init(cr_spares *spares, craton_context *context, const cr_area *area,
                             craton_error *error)
{
    spares->capacity = area->count;
    spares->chunks = (craton_chunk **)cr_allocate(context, spares->capacity * (area->lod_count + 1),
                                                  sizeof(craton_chunk *), error);
    return spares->chunks ? CRATON_OK : CRATON_ERROR_MEMORY;
}

static craton_chunk *pop(cr_spares *spares, uint32_t lod)
{
    return spares->chunks[lod * spares->capacity + --spares->counts[lod]];
}

void cr_spares_release(cr_spares *spares)
{
    for (uint32_t lod = 0; lod < CR_COUNT(spares->counts); lod++)
        while (spares->counts[lod] > 0)
            craton_chunk_release(pop(spares, lod));
    cr_free((void *)spares->chunks);
}

void cr_spares_put(cr_spares *spares, craton_chunk *chunk)
{
    if (chunk && spares->counts[chunk->spec.lod] < spares->capacity)
        spares->chunks[chunk->spec.lod * spares->capacity + spares->counts[chunk->spec.lod]++] =
            chunk;
    else
        craton_chunk_release(chunk);
}

void cr_spares_offer(cr_spares *spares)
{
    memcpy(spares->rested, spares->counts, sizeof spares->rested);
}

craton_chunk *cr_spares_take(cr_spares *spares, uint32_t lod)
{
    while (spares->rested[lod] > 0) {
        craton_chunk **place = &spares->chunks[lod * spares->capacity + --spares->rested[lod]];
        craton_chunk *chunk = *place;
        *place = pop(spares, lod);
        if (cr_chunk_is_reusable(chunk))
            return chunk;
        craton_chunk_release(chunk);
    }
    return NULL;
}
