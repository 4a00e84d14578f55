/* Finding the stretches of a line that cannot be built as they are, and routing them again. */
#ifndef CR_ROADS_PLAN_MENDING_H
#define CR_ROADS_PLAN_MENDING_H

#include "roads/plan/plan.h"

/* Routes every run of bad nodes again, as near to them as it can, and lays the line. Where there is
 * no way it is cut, and each piece goes as far as the ground lets it. */
craton_status cr_mend_and_lay(cr_road_plan *plan, cr_road_line *line);

/* The same for a line that is of no use in pieces, and is not laid. It stops at the first run that
 * has no way, and then `is_found` is false. */
craton_status cr_mend_whole(const cr_road_plan *plan, cr_road_line *line, bool *is_found);

/* A cheap forecast of mending, for a line that is not laid. It routes only the long runs, and
 * leaves any that has no way. */
craton_status cr_mend_long_runs(const cr_road_plan *plan, cr_road_line *line);

/* Routes each run of placeholders of a line that is not laid, by whatever way is best. `is_found`
 * is false, and the line of no use, if one has no way. */
craton_status cr_route_placeholders(const cr_road_plan *plan, cr_road_line *line, bool *is_found);

/* After a placeholder: adds fixed nodes that pass a place in `direction`, and another one. */
craton_status cr_line_add_via(const cr_road_plan *plan, cr_road_line *line, cr_vec2 at,
                              cr_vec2 direction);

#endif
