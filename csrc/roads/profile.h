/* A road's vertical profile: its height at each station. */
#ifndef CR_ROADS_PROFILE_H
#define CR_ROADS_PROFILE_H

#include "roads/route.h"

/* Gives the stations heights that meet both ends and keep within `grade`. False if the alignment is
 * too short for its climb, or a deck would be too low. */
bool cr_route_design_profile(cr_route *route, const cr_raster *raster, double grade);

typedef struct cr_height_range {
    double least, most;
} cr_height_range;

/* The same for a line with free ends and a range for each station. It always keeps the grade,
 * however deep the cuts. Where ranges conflict, a station is left below its own. */
void cr_route_fit_profile(cr_route *route, const cr_raster *raster, double grade,
                          const cr_height_range *ranges);

#endif
