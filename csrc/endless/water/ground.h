/* The natural ground: the land as its guides and its water leave it. */
#ifndef CR_ENDLESS_WATER_GROUND_H
#define CR_ENDLESS_WATER_GROUND_H

#include "endless/window.h"

/* Metres. `water_distance` is at most this, and where it is, `water_level` is the sea's. */
#define CR_MAX_WATER_DISTANCE 96.0

/* Fills the heights of a raster from `cr_window_raster`, and whichever of `water`, `water_level`,
 * `water_distance`, `flow` and `fixed_ground`, which has the brushes' bits, it has. A sample has
 * the same bits in every window of its LOD. Every river shows up to LOD 3, and then only the large.
 */
craton_status cr_read_natural_ground(cr_query *query, cr_window window, const cr_raster *raster);

/* The same at a fraction of the cost, for choosing places: with no brushes or flat sites, and with
 * rivers that are not carved, and run down the middles of their valleys. */
craton_status cr_read_rough_ground(cr_query *query, cr_window window, const cr_raster *raster);

/* Makes such a raster, with the first four maps in `work`'s memory. The caller releases its
 * heightmap, even if it fails. */
craton_status cr_natural_raster(cr_query *query, cr_window window, cr_scratch *work,
                                cr_raster *raster);

#endif
