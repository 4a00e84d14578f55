/* A river's long profile: the level of its surface from source to mouth. */
#ifndef CR_WATER_RIVER_PROFILE_H
#define CR_WATER_RIVER_PROFILE_H

#include "raster/raster.h"
#include "water/river.h"

/* Metres from a river's surface up to the ground beside it. */
double cr_river_freeboard(double width);

/* Sets each point's `level`, which never rises. It leaves a lake of `features` at the lake's level,
 * and ends at the level of the water that it joins. Its line, widths and ends are final, and in the
 * raster's frame. */
void cr_set_river_profile(const cr_raster *raster, const cr_features *features, cr_river *river);

#endif
