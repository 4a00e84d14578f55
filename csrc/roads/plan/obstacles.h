/* What is in the way of a road of some width. */
#ifndef CR_ROADS_PLAN_OBSTACLES_H
#define CR_ROADS_PLAN_OBSTACLES_H

#include "roads/plan/plan.h"

/* Whether the nearest sample is wet. */
bool cr_is_in_water(const cr_road_plan *plan, cr_vec2 at);

bool cr_is_by_water(const cr_road_plan *plan, cr_vec2 at, double width);

/* A plot, a well or a site. */
bool cr_is_by_building(const cr_road_plan *plan, cr_vec2 at, double width);

/* Either of those. */
bool cr_is_way_blocked(const cr_road_plan *plan, cr_vec2 at, double width);

/* The village's gate that is nearest to a place. */
cr_vec2 cr_nearest_gate(const cr_road_plan *plan, uint32_t village, cr_vec2 at);

/* Metres from a place to that gate, or to a site's edge, within which they are negative. */
double cr_gap_to_place(const cr_road_plan *plan, cr_line_end place, cr_vec2 at);

/* Goes through the laid nodes that leave no room for such a road. */
typedef struct cr_collision_query {
    cr_node_query nodes;
    double reach;
} cr_collision_query;

cr_collision_query cr_collisions_at(const cr_road_plan *plan, cr_vec2 at, double width);
bool cr_next_collision(cr_collision_query *query, cr_node_ref *ref);

bool cr_is_by_road(const cr_road_plan *plan, cr_vec2 at, double width);

/* Marks the nodes that run into a laid road. Two that are both held never do, nor does a crossing.
 */
void cr_mark_collisions(const cr_road_plan *plan, cr_road_line *line);

/* The points at which a line leaves a place, and comes back to it. */
typedef struct cr_loop {
    size_t first, last;
    bool is_found;
} cr_loop;

/* Finds the first. The points must be as far apart as nodes are. */
craton_status cr_find_loop(const cr_road_plan *plan, cr_polyline line, double width, cr_loop *loop);

#endif
