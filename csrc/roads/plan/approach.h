/* Leading a drawn line to what its end joins by a plain curve, with no search. */
#ifndef CR_ROADS_PLAN_APPROACH_H
#define CR_ROADS_PLAN_APPROACH_H

#include "roads/plan/plan.h"

/* Takes a free end of a line that is not fitted yet on to the gate, the site's edge or the road of
 * `to` that is by `at`. The line is left as it was unless that lies ahead and faces it. */
craton_status cr_add_approach(const cr_road_plan *plan, cr_road_line *line, int end, cr_vec2 at,
                              cr_line_end to);

#endif
