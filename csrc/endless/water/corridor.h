/* The ground along a river, on which it is shaped. */
#ifndef CR_ENDLESS_WATER_CORRIDOR_H
#define CR_ENDLESS_WATER_CORRIDOR_H

#include "endless/water/network.h"
#include "raster/raster.h"
#include "water/river.h"

/* Makes a raster with heights, `water` and `water_level` for the still water, its maps in `work`'s
 * memory. Past `reach` metres from the river it may be a wall. The caller releases its heightmap,
 * even if it fails. */
craton_status cr_read_river_corridor(cr_stream_network *network, const cr_river *river,
                                     double reach, uint32_t lod, cr_scratch *work,
                                     cr_raster *raster);

#endif
