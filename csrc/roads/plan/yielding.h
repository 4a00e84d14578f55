/* The planner's roads give way to a drawn one. */
#ifndef CR_ROADS_PLAN_YIELDING_H
#define CR_ROADS_PLAN_YIELDING_H

#include "roads/plan/plan.h"

/* Cuts out of the held roads each stretch that blocks a fitted line between its ends, and leaves
 * loose ends there. `has_cut` says whether it did. */
craton_status cr_clear_way_for(cr_road_plan *plan, const cr_road_line *line, bool *has_cut);

/* Drops each remnant of a held road that only leaves a drawn road and comes back to it. */
void cr_drop_bypasses(cr_road_plan *plan);

#endif
