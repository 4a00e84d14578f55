/* Taking a drawn line over water and other roads just where it meets them, at whatever angle. Both
 * steps move its nodes a little, and narrow the `ranges` of their heights. */
#ifndef CR_ROADS_PLAN_CROSSINGS_H
#define CR_ROADS_PLAN_CROSSINGS_H

#include "roads/plan/plan.h"
#include "roads/profile.h"

/* Gives it a straight deck over each water that is narrow enough. */
void cr_bridge_line(const cr_road_plan *plan, cr_road_line *line, cr_height_range *ranges);

/* Takes it through a node of each laid road that it cuts cleanly. */
void cr_cross_laid_roads(const cr_road_plan *plan, cr_road_line *line, cr_height_range *ranges);

#endif
