/* Chunks that are no longer shown, kept so that their memory serves the next. */
#ifndef CR_TERRAIN_STREAMER_SPARES_H
#define CR_TERRAIN_STREAMER_SPARES_H

#include "terrain/planner_area.h"

/* A stack for each LOD. */
typedef struct cr_spares {
    craton_chunk **chunks;
    size_t capacity;
    size_t counts[CR_MAX_LOD_DISTANCES + 1];
    size_t rested[CR_MAX_LOD_DISTANCES + 1]; /* How many at the bottom may be taken. */
} cr_spares;

/* Takes zeroed spares. */
craton_status cr_spares_init(cr_spares *spares, craton_context *context, const cr_area *area,
                             craton_error *error);
void cr_spares_release(cr_spares *spares);

/* Takes over the caller's hold on a chunk, which may be NULL. Others may still hold it too. */
void cr_spares_put(cr_spares *spares, craton_chunk *chunk);

/* Offers what has been put so far. Call it as an update starts: the caller cannot let go of a chunk
 * before an update has reported it gone. */
void cr_spares_offer(cr_spares *spares);

/* One that may be overwritten, or NULL. Any found still in use are left to their holders. */
craton_chunk *cr_spares_take(cr_spares *spares, uint32_t lod);

#endif
