/* The cover's maps and the ground's drawn colours, with the styles blended. A sample has the same
 * bits in every window of its LOD. */
#ifndef CR_ENDLESS_COVER_COLORS_H
#define CR_ENDLESS_COVER_COLORS_H

#include "endless/window.h"

/* Fills whichever of `biomes`, `moisture`, `weights` and `biome_colors` the raster has. It reads
 * only the natural ground. Weights blend channel by channel, so any style's materials can draw
 * them. */
craton_status cr_read_cover(cr_query *query, cr_window window, const cr_raster *raster);

/* Three sRGB bytes for each sample, with the marks of water, villages and roads. Where a LOD shows
 * few trees or none, woods have the colour of their crowns. */
craton_status cr_read_ground_colors(cr_query *query, cr_window window, uint8_t *colors);

#endif
