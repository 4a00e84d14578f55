/* What a coarse area's map shows in place of the features that it is too large to make. */
#ifndef CR_ENDLESS_AREA_ROUGH_H
#define CR_ENDLESS_AREA_ROUGH_H

#include "endless/area/area.h"

/* These add cr_footprints in metres from the area's origin: the drafts of its roads, and its large
 * rivers. `ground` has its heights. */
craton_status cr_add_rough_roads(cr_query *query, const craton_area *area, cr_list *footprints);
craton_status cr_add_rough_rivers(cr_query *query, const craton_area *area,
                                  craton_heightmap *ground, cr_list *footprints);

/* Adds a craton_place for each village's seat, in the same frame. */
craton_status cr_add_village_marks(cr_query *query, const craton_area *area, cr_list *marks);

#endif
