/* A planner for any source. */
#ifndef CR_TERRAIN_STREAMING_PLANNER_HANDLE_H
#define CR_TERRAIN_STREAMING_PLANNER_HANDLE_H

#include "terrain/streaming/source.h"

/* As `craton_planner_create`. */
craton_status cr_planner_create(const cr_chunk_source *source, const double *lod_distances,
                                size_t lod_count, const craton_streamer_options *options,
                                craton_planner **planner, craton_error *error);

#endif
