/* Making a river wind across the floor of its valley. */
#ifndef CR_WATER_RIVER_MEANDER_H
#define CR_WATER_RIVER_MEANDER_H

#include "raster/raster.h"
#include "water/river.h"

/* The most metres that an `amount` of 1 moves a river, whose points are `step` apart. */
double cr_meander_reach(double width, double step);

/* The river is evenly spaced, and in the raster's frame. Its ends stay. `is_blocked` and `amount`,
 * its `meander`, are as in `cr_river_shape_params`. */
void cr_meander_river(const cr_raster *raster, const uint8_t *is_blocked, uint64_t seed,
                      double amount, cr_river *river);

#endif
