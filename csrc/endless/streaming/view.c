/* A view of an endless world, as the settings of a terrain's streamer or planner. */
#include "core/options.h"
#include "craton/endless_streaming.h"
#include "endless/endless.h"
#include "endless/streaming/chunk.h"
#include "endless/streaming/chunk_common.h"
#include "terrain/streaming/area.h"
#include "terrain/streaming/planner_handle.h"
#include "terrain/streaming/streamer.h"

#define OPTIONS craton_endless_streamer_options
CR_OPTION_TABLE(endless_streamer, CR_BOOL(background, 0),
                CR_DOUBLE(view_distance, 4000, 1, CRATON_MAX_VIEW_DISTANCE),
                CR_DOUBLE(detail, 1, 0.25, 3))
#undef OPTIONS

/* In chunks, at a detail of 1. The difference between two LODs doubles with each, so these do too,
 * and it stays at a few milliradians. The first takes in the eight chunks round the player's. */
static const double usual_lod_distances[CRATON_MAX_ENDLESS_CHUNK_LOD] = {1.5, 2.9, 5.5, 11, 22, 44};
static const double narrowest_ring = 0.5;

/* Even one near chunk is worth other threads. Two end a batch, so that the first ground shows
 * soon. */
enum { FEWEST_SHARED_CELLS = 1 << 12, BATCH_CELLS = 1 << 15 };

/* What a caller can take in, and take down, in a small part of a frame. A request restitches about
 * three neighbours too, and a jump leaves thousands of chunks behind. */
enum { BATCH_REQUESTS = 16, BACKGROUND_DROPS = 64 };

typedef struct view {
    cr_chunk_source source;
    craton_streamer_options options;
    double lod_distances[CRATON_MAX_ENDLESS_CHUNK_LOD];
} view;

static void release_world(void *world)
{
    craton_endless_world_release(world);
}

static craton_status read_view(const craton_endless_world *world,
                               const craton_endless_streamer_options *given, view *made,
                               craton_error *error)
{
    CR_REQUIRE(world, error);
    craton_endless_streamer_options options;
    CR_TRY(cr_options_read(&endless_streamer_table, given, &options, error));
    made->source = (cr_chunk_source){.owner = (cr_object *)&world->object,
                                     .name = "world",
                                     .release = release_world,
                                     .build = cr_build_endless_chunk,
                                     .lattice = world->chunks->lattice,
                                     .needs_corner_lods = true,
                                     .fewest_shared_cells = FEWEST_SHARED_CELLS,
                                     .batch_cells = BATCH_CELLS,
                                     .batch_requests = BATCH_REQUESTS,
                                     .background_drops = BACKGROUND_DROPS};
    craton_streamer_options_init(&made->options, sizeof made->options);
    made->options.load_radius = cr_radius_to_see(options.view_distance / CRATON_ENDLESS_CHUNK_SIZE);
    made->options.background = options.background;
    double least = usual_lod_distances[0];
    for (size_t i = 0; i < CR_COUNT(usual_lod_distances); i++) {
        made->lod_distances[i] = CR_MAX(options.detail * usual_lod_distances[i], least);
        least = made->lod_distances[i] + narrowest_ring;
    }
    return CRATON_OK;
}

craton_status craton_endless_world_streamer(const craton_endless_world *world,
                                            const craton_endless_streamer_options *options,
                                            craton_streamer **streamer, craton_error *error)
{
    CR_REQUIRE_RESULT(streamer, error);
    view chosen;
    CR_TRY(read_view(world, options, &chosen, error));
    return cr_streamer_create(&chosen.source, chosen.lod_distances, CR_COUNT(chosen.lod_distances),
                              &chosen.options, streamer, error);
}

craton_status craton_endless_world_planner(const craton_endless_world *world,
                                           const craton_endless_streamer_options *options,
                                           craton_planner **planner, craton_error *error)
{
    CR_REQUIRE_RESULT(planner, error);
    view chosen;
    CR_TRY(read_view(world, options, &chosen, error));
    return cr_planner_create(&chosen.source, chosen.lod_distances, CR_COUNT(chosen.lod_distances),
                             &chosen.options, planner, error);
}
