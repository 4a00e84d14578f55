/* What a planner and a streamer ask of the ground that they stream. */
#ifndef CR_TERRAIN_STREAMING_SOURCE_H
#define CR_TERRAIN_STREAMING_SOURCE_H

#include "craton/streamer.h"
#include "terrain/chunk.h"

/* As `cr_chunk_build`. `previous` is NULL, or the chunk that the new one will replace. */
typedef craton_status cr_chunk_builder(void *owner, const craton_chunk_spec *spec,
                                       const craton_chunk *previous, cr_chunk_scratch *scratch,
                                       craton_chunk **chunk, craton_error *error);

typedef struct cr_chunk_source {
    cr_object *owner; /* A plan retains it. */
    const char *name; /* For messages. */
    void (*release)(void *owner);
    cr_chunk_builder *build;
    cr_lattice lattice;
    struct cr_edits *edits; /* NULL if it never changes. */

    /* Its LODs disagree on a sample's height, so the chunks round a corner must choose one. */
    bool needs_corner_lods;
    /* It builds into old chunks' memory. If not, it is given `previous` instead. */
    bool recycles_chunks;
    uint64_t fewest_shared_cells; /* An update with fewer is built on one thread. */
    uint64_t batch_cells;         /* A batch in the background ends once it has this many, */
    uint32_t batch_requests;      /* or this many requests. */
    uint32_t background_drops;    /* The most chunks that one update drops, in the background. */
} cr_chunk_source;

cr_chunk_source cr_terrain_source(craton_terrain *terrain);

#endif
