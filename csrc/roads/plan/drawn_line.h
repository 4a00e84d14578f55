/* From the points that a designer drew to a line that a road can follow, and back. */
#ifndef CR_ROADS_PLAN_DRAWN_LINE_H
#define CR_ROADS_PLAN_DRAWN_LINE_H

#include "roads/plan/plan.h"

/* Fills a list of cr_vec2 with the corners of what lies in `area`, none twice in a row. Where the
 * line leaves it and comes back, the two places are joined. */
craton_status cr_clip_line(cr_polyline line, cr_rect area, cr_list *clipped, craton_error *error);

/* Gives an empty line evenly spaced nodes along `corners`, which it rounds. They have no heights.
 */
craton_status cr_round_line(const cr_road_plan *plan, cr_polyline corners, cr_road_line *line);

/* The most by which a line, or several, are missed. */
typedef struct cr_miss {
    double metres;
    cr_vec2 at;
} cr_miss;

/* Raises `miss` to the farthest that any of `points` is from all of `others`. */
void cr_measure_miss(const cr_vec2 *points, size_t count, const cr_vec2 *others, size_t other_count,
                     cr_miss *miss);

#endif
