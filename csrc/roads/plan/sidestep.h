/* Bending a drawn line a little to one side, so that less is in its way. */
#ifndef CR_ROADS_PLAN_SIDESTEP_H
#define CR_ROADS_PLAN_SIDESTEP_H

#include "roads/plan/plan.h"

/* Moves the nodes of a line that is not laid off the water, buildings and roads that they run along
 * or graze, by at most 2.4 steps of the grid. What it must cross, it crosses more squarely. */
craton_status cr_sidestep_line(const cr_road_plan *plan, cr_road_line *line);

#endif
