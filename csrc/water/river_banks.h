/* What makes one reach of a river unlike the next: pools, riffles, bars and cut banks. */
#ifndef CR_WATER_RIVER_BANKS_H
#define CR_WATER_RIVER_BANKS_H

#include "raster/raster.h"
#include "style/water.h"
#include "water/river.h"

/* Varies the widths, and sets each point's `bend`, `bar_width` and `cut`. The river is otherwise
 * finished, and in the raster's frame. With all of the style's shares at 0 it changes nothing.
 * `cell` is that of the grid that it will be carved into. */
void cr_shape_river_banks(const cr_raster *raster, double cell, const cr_river_style *style,
                          uint64_t seed, cr_river *river);

#endif
