/* Woods as they look from too far away to draw their trees. */
#ifndef CR_VEGETATION_CANOPY_H
#define CR_VEGETATION_CANOPY_H

#include "style/plants.h"
#include "vegetation/paint.h"

/* Fills a map of four bytes: the sRGB colour of the crowns that the site's rules and paints would
 * grow, and how much of the ground they hide. It places no tree. */
craton_status cr_find_canopy(cr_site *site, const cr_style_plants *plants, cr_paint *paints,
                             size_t paint_count, uint8_t *canopy, craton_error *error);

#endif
