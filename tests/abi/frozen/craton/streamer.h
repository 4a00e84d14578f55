/** Keeping the chunks round a moving player loaded. A streamer builds them. A planner makes the
 *  same decisions and leaves the building to its caller.
 *
 *  Distances are in chunks, from the chunk that holds the player. An update needs its streamer or
 *  planner to itself. Between updates, any number of threads may query one. */
#ifndef CRATON_STREAMER_H
#define CRATON_STREAMER_H

#include "terrain.h"

#define CRATON_MAX_STREAM_RADIUS 256
#define CRATON_NO_BUDGET 4294967295

typedef struct craton_streamer craton_streamer;
typedef struct craton_planner craton_planner;

typedef int32_t craton_stream_shape;
enum {
    CRATON_STREAM_ROUND = 0, /**< Distance is measured in a straight line. */
    CRATON_STREAM_SQUARE = 1 /**< Distance is the larger of those along x and z. */
};

typedef struct craton_streamer_options {
    uint32_t struct_size;
    craton_stream_shape shape;
    double load_radius;    /**< Chunks this near, or nearer, are loaded. */
    double unload_radius;  /**< Chunks farther than this are dropped. Unless given, 2 more. */
    double lod_hysteresis; /**< How far past a LOD distance a chunk keeps its finer LOD. */
    /** Build on a thread of the streamer's own. A planner, or a context with `parallel_for`,
     * refuses it. */
    craton_bool background;
    uint32_t reserved;
} craton_streamer_options;

CRATON_API void craton_streamer_options_init(craton_streamer_options *options, size_t size);
CRATON_API const craton_option_table *craton_streamer_options_table(void);

typedef struct craton_chunk_entry {
    craton_chunk_spec spec;
    /** NULL from a planner, and among the removed. Retain it, its mesh or one of its buffers to
     * keep that past the next update: what nobody else holds is used again. */
    craton_chunk *chunk;
} craton_chunk_entry;

/** What one update did, lent until the next. No chunk is in two lists. Apply it all in one frame,
 *  and the ground never shows a crack. */
typedef struct craton_changes {
    const craton_chunk_entry *added;   /**< Nearest first. */
    const craton_chunk_entry *updated; /**< With a new LOD, new stitches or new edits. */
    const craton_chunk_entry *removed;
    uint32_t added_count;
    uint32_t updated_count;
    uint32_t removed_count;
    uint32_t pending; /**< Chunks that still wait to be loaded or to change their LOD. */
} craton_changes;

/** A chunk's LOD is the number of `lod_distances` that it lies beyond. They must rise. With a
 *  `lod_count` of 0, every chunk is at LOD 0. */
CRATON_API craton_status craton_streamer_create(craton_terrain *terrain,
                                                const double *lod_distances, size_t lod_count,
                                                const craton_streamer_options *options,
                                                craton_streamer **streamer, craton_error *error);
CRATON_API void craton_streamer_retain(craton_streamer *streamer);

/** The last release waits for at most one chunk that is being built in the background. */
CRATON_API void craton_streamer_release(craton_streamer *streamer);

/** Moves the player to (x, z) in metres, drops what is too far, and loads or changes the LOD of the
 *  nearest `budget` chunks that need it. Restitching their neighbours and showing edits cost no
 *  budget, since to put either off would open a crack. A failed update changes nothing.
 *
 *  In the background, those builds are only started, and a later update reports them, or their
 *  error. */
CRATON_API craton_status craton_streamer_update(craton_streamer *streamer, double x, double z,
                                                uint32_t budget, const craton_changes **changes,
                                                craton_error *error);

/** Blocks until the builds under way in the background are ready for the next update. */
CRATON_API void craton_streamer_wait(craton_streamer *streamer);

/** Every loaded chunk, lent until the next update. */
CRATON_API const craton_chunk_entry *craton_streamer_chunks(const craton_streamer *streamer,
                                                            size_t *count);

/** Metres from the player within which there is no edge, whenever nothing is pending. */
CRATON_API double craton_streamer_fog_distance(const craton_streamer *streamer);

/** As `craton_terrain_surface`, on the triangles that are loaded now. Elsewhere it gives NaN. */
CRATON_API craton_status craton_streamer_surface(const craton_streamer *streamer, const double *x,
                                                 const double *z, size_t count, double *heights,
                                                 double *normals, craton_error *error);

/** Each of these is as the streamer's. A planner takes it that its caller builds every added and
 *  updated spec with `craton_terrain_chunk`, and shows the plans whole and in order. */
CRATON_API craton_status craton_planner_create(craton_terrain *terrain, const double *lod_distances,
                                               size_t lod_count,
                                               const craton_streamer_options *options,
                                               craton_planner **planner, craton_error *error);
CRATON_API void craton_planner_retain(craton_planner *planner);
CRATON_API void craton_planner_release(craton_planner *planner);
CRATON_API craton_status craton_planner_update(craton_planner *planner, double x, double z,
                                               uint32_t budget, const craton_changes **changes,
                                               craton_error *error);
CRATON_API const craton_chunk_entry *craton_planner_chunks(const craton_planner *planner,
                                                           size_t *count);
CRATON_API double craton_planner_fog_distance(const craton_planner *planner);

#endif
