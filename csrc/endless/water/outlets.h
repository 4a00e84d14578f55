/* The water at the sea's level: the sea, and the lakes that the land drains to far from it. */
#ifndef CR_ENDLESS_WATER_OUTLETS_H
#define CR_ENDLESS_WATER_OUTLETS_H

#include "endless/water/cells.h"
#include "endless/water/lake.h"
#include "raster/raster.h"

/* The id of the lake that such water at a place belongs to, or 0 for the sea. */
uint64_t cr_outlet_lake_at(cr_cell_reader *cells, cr_vec2 at);

/* Adds those whose bounds touch `area` to a list of const cr_lake *. */
craton_status cr_find_outlet_lakes(cr_cell_reader *cells, cr_rect area, cr_list *lakes);

/* Sets all of `water` and `water_level`, from the ground that is below the sea. */
craton_status cr_flood_outlets(cr_cell_reader *cells, const cr_raster *raster);

#endif
