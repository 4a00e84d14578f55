/* An endless world's chunks: the ground, and what stands on it. */
#ifndef CR_ENDLESS_STREAMING_CHUNK_H
#define CR_ENDLESS_STREAMING_CHUNK_H

#include "terrain/streaming/source.h"

/* Its owner is an endless world. All that it reads stays in the scratch until the run ends, so that
 * a small cache does not make each chunk start afresh. */
cr_chunk_builder cr_build_endless_chunk;

#endif
