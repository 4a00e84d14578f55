/* The track from a dungeon's door to a road that passes near. */
#ifndef CR_ENDLESS_PLACES_TRACKS_H
#define CR_ENDLESS_PLACES_TRACKS_H

#include "endless/endless.h"

/* Adds those that touch `area` to a list of const cr_roadworks *. */
craton_status cr_add_tracks(cr_query *query, cr_rect area, cr_list *works);

#endif
