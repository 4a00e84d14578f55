/* The places of an endless world that a game may want to find. */
#ifndef CR_ENDLESS_PLACES_H
#define CR_ENDLESS_PLACES_H

#include "endless/endless.h"

/* Adds to a list of craton_place all that lie in `area`. Both are in world metres. */
craton_status cr_find_places(cr_query *query, cr_rect area, cr_list *places);

/* Bits, each for places that are made together. */
enum {
    CR_LIST_LAKES = 1,
    CR_LIST_VILLAGES = 2,
    CR_LIST_BUILDINGS = 4, /* Wells, doors and sites, and with them the villages. */
    CR_LIST_BRIDGES = 8,
    CR_LIST_PROPS = 16,
    CR_LIST_ENTRANCES = 32,
    CR_LIST_SPAWN = 64,
    CR_LIST_ALL = 127
};

/* The same for some of those. */
craton_status cr_find_some_places(cr_query *query, cr_rect area, unsigned sources, cr_list *places);

#endif
