/* The roads that a spur may join. */
#ifndef CR_ENDLESS_ROADS_THROUGH_ROADS_H
#define CR_ENDLESS_ROADS_THROUGH_ROADS_H

#include "endless/roads/works.h"

/* Makes `works` a list of const cr_roadworks *, which has all that the guides and the links build
 * in `area`. They are valid until the query ends, and any two lists have what they share in the
 * same order. Release it even if this fails. */
craton_status cr_find_through_roads(cr_query *query, cr_rect area, cr_list *works);

#endif
