/* How far the ground is from dry stream beds, in which nothing is built. */
#ifndef CR_ENDLESS_VILLAGES_WASHES_H
#define CR_ENDLESS_VILLAGES_WASHES_H

#include "endless/window.h"

/* A map in metres for the window's raster, or NULL if none runs there. */
craton_status cr_measure_washes(cr_query *query, cr_window window, const cr_raster *raster,
                                cr_scratch *memory, const float **distances);

#endif
