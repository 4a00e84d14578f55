/* The large rivers, roughly, for ground so coarse that it must not read the finest level. */
#ifndef CR_ENDLESS_WATER_FAR_RIVERS_H
#define CR_ENDLESS_WATER_FAR_RIVERS_H

#include "endless/endless.h"
#include "raster/raster.h"

/* Adds to a list of cr_river those in `area`, in the raster's frame. They lie on its heights. */
craton_status cr_list_far_rivers(cr_query *query, const cr_raster *raster, cr_rect area,
                                 cr_list *rivers);

#endif
