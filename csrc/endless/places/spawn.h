/* Where a player starts in an endless world. */
#ifndef CR_ENDLESS_PLACES_SPAWN_H
#define CR_ENDLESS_PLACES_SPAWN_H

#include "endless/endless.h"
#include "raster/clearance.h"

/* Moves `*at` to the nearest ground on which a player can start, if the raster has any. */
void cr_step_to_open_ground(const cr_clearance *clearance, cr_vec2 *at);

/* Adds it to a list of craton_place, if the world has one and it lies in `area`. */
craton_status cr_list_spawn(cr_query *query, cr_rect area, cr_list *places);

#endif
