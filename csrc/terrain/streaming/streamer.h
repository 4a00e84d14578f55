/* A streamer of any source. */
#ifndef CR_TERRAIN_STREAMING_STREAMER_H
#define CR_TERRAIN_STREAMING_STREAMER_H

#include "terrain/streaming/source.h"

/* As `craton_streamer_create`. */
craton_status cr_streamer_create(const cr_chunk_source *source, const double *lod_distances,
                                 size_t lod_count, const craton_streamer_options *options,
                                 craton_streamer **streamer, craton_error *error);

#endif
