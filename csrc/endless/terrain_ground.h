/* The ground of a world that only covers a terrain: it has no rivers, and nothing is built. */
#ifndef CR_ENDLESS_TERRAIN_GROUND_H
#define CR_ENDLESS_TERRAIN_GROUND_H

#include "endless/window.h"

/* As `cr_read_ground`. Heights are counted from the world's `covered.base`. */
craton_status cr_read_terrain_ground(cr_query *query, cr_window window, const cr_raster *raster);

#endif
