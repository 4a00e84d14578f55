/* A reach's long profile, between levels that other reaches share. */
#ifndef CR_ENDLESS_WATER_LEVELS_H
#define CR_ENDLESS_WATER_LEVELS_H

#include "endless/water/lake.h"
#include "raster/raster.h"
#include "water/river.h"

/* Sets levels that follow the ground and never rise, from `first`, which is HUGE_VAL at a spring,
 * down to `last`. The river is in the raster's frame, and leaves the lake `out_of`, if any. */
void cr_set_reach_levels(const cr_raster *raster, const cr_lake *out_of, double first, double last,
                         cr_river *river);

#endif
