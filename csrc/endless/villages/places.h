/* Villages, wells, doors and sites as places, in world metres and on the finished ground. */
#ifndef CR_ENDLESS_VILLAGES_PLACES_H
#define CR_ENDLESS_VILLAGES_PLACES_H

#include "endless/villages/layout.h"
#include "world/places.h"

/* The village itself, which needs no finished ground. */
cr_place_def cr_endless_village_place(const cr_endless_village *village);

/* Appends those that lie in `area` to a list of craton_place. */
craton_status cr_list_endless_village_places(cr_query *query, cr_rect area, cr_list *places);

/* The same for all of one village's: itself, its well, and a door for each plot in order. */
craton_status cr_list_places_of_village(cr_query *query, const cr_endless_village *village,
                                        cr_list *places);

/* Where a site's guide stands. */
craton_status cr_find_site_foot(cr_query *query, const cr_guide *site, cr_point *foot);

#endif
