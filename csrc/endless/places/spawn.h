/* Where a player starts in an endless world. */
#ifndef CR_ENDLESS_PLACES_SPAWN_H
#define CR_ENDLESS_PLACES_SPAWN_H

#include "endless/endless.h"

/* Adds it to a list of craton_place, if the world has one and it lies in `area`. */
craton_status cr_list_spawn(cr_query *query, cr_rect area, cr_list *places);

#endif
