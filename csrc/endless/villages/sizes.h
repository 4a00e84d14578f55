/* How large a village is, and what it is called. */
#ifndef CR_ENDLESS_VILLAGES_SIZES_H
#define CR_ENDLESS_VILLAGES_SIZES_H

#include "endless/endless.h"
#include "endless/villages/seat.h"

/* Fills the rest of a seat that has its `at`, `height` and `is_harbour`. `room` is that of
 * settlement/site_score.h. False if the place is left empty. */
bool cr_size_planned_seat(const craton_endless_world *world, double room, cr_village_seat *seat);

/* Metres round its site that a village is given. */
double cr_village_reach(const craton_style *style, uint32_t houses);

#endif
