/* An area's rivers and lakes, as a finite world's arrays. */
#ifndef CR_ENDLESS_AREA_WATERS_H
#define CR_ENDLESS_AREA_WATERS_H

#include "endless/area/area.h"
#include "world/world.h"

/* Gives them to a world that has the area's maps, and adds a cr_river_links for each river. A lake
 * is placed on a sample of its own. */
craton_status cr_add_area_waters(cr_query *query, const craton_area *area, craton_world *world,
                                 cr_list *river_links);

#endif
