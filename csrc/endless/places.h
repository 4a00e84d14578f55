/* The places of an endless world that a game may want to find. */
#ifndef CR_ENDLESS_PLACES_H
#define CR_ENDLESS_PLACES_H

#include "endless/endless.h"

/* Adds to a list of craton_place all that lie in `area`. Both are in world metres. */
craton_status cr_find_places(cr_query *query, cr_rect area, cr_list *places);

#endif
