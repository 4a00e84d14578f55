/* How far the ground is from dry stream beds. */
#ifndef CR_ENDLESS_WATER_WASHES_H
#define CR_ENDLESS_WATER_WASHES_H

#include "endless/window.h"

/* A map in metres for the window's raster, or NULL if none runs near it. Past
 * CR_MAX_WATER_DISTANCE it has CR_SITE_FAR. */
craton_status cr_measure_washes(cr_query *query, cr_window window, const cr_raster *raster,
                                cr_scratch *memory, const float **distances);

#endif
