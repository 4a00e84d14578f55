/* Fitting a drawn line to the ground, with no search. */
#ifndef CR_ROADS_PLAN_FITTING_H
#define CR_ROADS_PLAN_FITTING_H

#include "roads/plan/plan.h"

/* Gives a line that is not laid its bridges, its crossings and the heights of a profile, and marks
 * the nodes at which no road can follow it. */
craton_status cr_fit_line(const cr_road_plan *plan, cr_road_line *line);

#endif
