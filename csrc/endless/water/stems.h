/* The rivers of a raster, as lines to carve and to mesh. */
#ifndef CR_ENDLESS_WATER_STEMS_H
#define CR_ENDLESS_WATER_STEMS_H

#include "endless/water/network.h"
#include "endless/window.h"
#include "water/river.h"

/* Coarser LODs have only the large rivers, from their own level of the pyramid. */
enum { CR_LAST_REACH_LOD = 3 };

/* Adds to an empty list of cr_river those that come within `margin` metres of a raster, in its
 * frame, the largest first and washes last. Reaches that go on as one another are joined, and
 * points are no closer than the LOD needs. `into` indexes the list, and `out_of` is 0 or -1. An end
 * that lies beyond the margin may be no true one. */
craton_status cr_list_stems(cr_stream_network *network, const cr_raster *raster, uint32_t lod,
                            double margin, cr_list *stems);

static inline cr_river *cr_stem_at(const cr_list *stems, size_t index)
{
    return (cr_river *)stems->items + index;
}

void cr_stems_release(cr_list *stems);

#endif
