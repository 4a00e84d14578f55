/* What the natural ground's maps do not show of its streams. */
#ifndef CR_ENDLESS_VILLAGES_STREAMS_H
#define CR_ENDLESS_VILLAGES_STREAMS_H

#include "endless/window.h"

/* Where the window is too coarse for small rivers, puts them into `water_distance` from `flow`. */
void cr_guess_streams(const craton_endless_world *world, cr_window window, const cr_raster *raster);

#endif
