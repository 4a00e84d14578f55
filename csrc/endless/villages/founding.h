/* Planning one of the planner's own villages near its seat. */
#ifndef CR_ENDLESS_VILLAGES_FOUNDING_H
#define CR_ENDLESS_VILLAGES_FOUNDING_H

#include "endless/villages/seat.h"
#include "settlement/directed.h"

/* Adds it to the planner's set, for `cr_settle_village`. `*village` is NULL if no house fits. */
craton_status cr_found_village(const cr_village_planner *planner, const cr_rule_set *form_weights,
                               const cr_village_seat *seat, cr_village_layout **village);

#endif
