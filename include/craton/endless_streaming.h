/** Streaming an endless world, with the streamer, the planner and the chunks that terrains have.
 *  docs/streaming.md describes it. */
#ifndef CRATON_ENDLESS_STREAMING_H
#define CRATON_ENDLESS_STREAMING_H

#include "endless.h"
#include "streamer.h"

/** Metres along a chunk's side, and its cells at LOD 0. Each LOD has half as many as the last. */
#define CRATON_ENDLESS_CHUNK_SIZE 384
#define CRATON_ENDLESS_CHUNK_CELLS 128
#define CRATON_MAX_ENDLESS_CHUNK_LOD 6

/** Metres. */
#define CRATON_MAX_VIEW_DISTANCE 20000

typedef struct craton_endless_streamer_options {
    uint32_t struct_size;
    /** As for a terrain's streamer. Dropped chunks are freed on its thread too, and after a jump
     *  they are dropped over several updates. */
    craton_bool background;
    double view_distance; /**< Metres. The streamer's fog distance is at least this. */
    /** Scales the distances at which LODs change. At 1, a change moves the ground by a few
     *  pixels of 1080. The nine chunks round the player are always at LOD 0. */
    double detail;
} craton_endless_streamer_options;

CRATON_API void craton_endless_streamer_options_init(craton_endless_streamer_options *options,
                                                     size_t size);
CRATON_API const craton_option_table *craton_endless_streamer_options_table(void);

/** Both retain the world. A planner's caller builds with `craton_endless_world_chunk`. */
CRATON_API craton_status craton_endless_world_streamer(
    const craton_endless_world *world, const craton_endless_streamer_options *options,
    craton_streamer **streamer, craton_error *error);
CRATON_API craton_status craton_endless_world_planner(
    const craton_endless_world *world, const craton_endless_streamer_options *options,
    craton_planner **planner, craton_error *error);

/** A chunk with colours and a scene. At LOD 0 it is the true ground, and at LODs 0 and 1 its mesh
 *  has the style's textured material. An edge or a corner takes the heights of its own LOD.
 *
 *  `previous` may be NULL. If it is this world's chunk at the same place and LOD, the new one
 *  shares its scene and its material, and is quick to build. */
CRATON_API craton_status craton_endless_world_chunk(const craton_endless_world *world,
                                                    const craton_chunk_spec *spec,
                                                    const craton_chunk *previous,
                                                    craton_chunk **chunk, craton_error *error);

#endif
