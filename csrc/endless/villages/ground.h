/* Building villages into the natural ground. */
#ifndef CR_ENDLESS_VILLAGES_GROUND_H
#define CR_ENDLESS_VILLAGES_GROUND_H

#include "endless/window.h"

/* Coarser LODs show no villages, and so lay out none. */
enum { CR_LAST_VILLAGE_LOD = 2 };

/* For a raster of the window's natural ground. It changes its heights, fills its `land_use`, and
 * adds the sites' bits to its `fixed_ground`, if it has those. A sample has the same bits in every
 * window of its LOD. */
craton_status cr_apply_villages(cr_query *query, cr_window window, const cr_raster *raster);

#endif
