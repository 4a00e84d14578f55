#include "terrain/streaming/source.h"

/* A frame's few chunks are built before other threads would wake. A first load is shared out. */
enum { FEWEST_SHARED_CELLS = 1 << 18 };

static void release_terrain(void *terrain)
{
    craton_terrain_release(terrain);
}

static craton_status build_chunk(void *terrain, const craton_chunk_spec *spec,
                                 const craton_chunk *previous, cr_chunk_scratch *scratch,
                                 craton_chunk **chunk, craton_error *error)
{
    (void)previous;
    return cr_chunk_build(terrain, spec, scratch, chunk, error);
}

cr_chunk_source cr_terrain_source(craton_terrain *terrain)
{
    return (cr_chunk_source){.owner = &terrain->object,
                             .name = "terrain",
                             .release = release_terrain,
                             .build = build_chunk,
                             .lattice = terrain->lattice,
                             .edits = terrain->edits,
                             .recycles_chunks = true,
                             .fewest_shared_cells = FEWEST_SHARED_CELLS,
                             .batch_cells = UINT64_MAX,
                             .batch_requests = UINT32_MAX,
                             .background_drops = UINT32_MAX};
}
