/* A router for a small part of a plan, which knows only what lies there. */
#ifndef CR_ROADS_PLAN_WINDOW_H
#define CR_ROADS_PLAN_WINDOW_H

#include "roads/plan/plan.h"
#include "roads/router.h"

/* It must not be moved once begun. */
typedef struct cr_road_window {
    const cr_road_plan *plan;
    cr_router router;
    cr_list nodes; /* cr_node_ref: the laid roads, which are obstacles but for their crossings. */
    cr_list rivers;
    cr_list plots;
    cr_list found;
    cr_list way; /* cr_vec2, for the caller. */
} cr_road_window;

/* For a road like `source`. The caller releases it, even after a failure. */
craton_status cr_road_window_begin(cr_road_window *window, const cr_road_plan *plan,
                                   const cr_cost_window *area, const cr_road_source *source);
void cr_road_window_release(cr_road_window *window);

/* Lets a search cross the laid roads. */
craton_status cr_road_window_add_crossings(cr_road_window *window);

/* Whether a connector keeps off other roads and obstacles, once it has left its anchor. */
bool cr_is_connector_clear(const cr_road_window *window, const cr_connector *connector);

/* Whether another road may meet one at this node: not by a bridge, a junction or an end. */
bool cr_takes_junction(const cr_road_plan *plan, cr_node_ref ref);

#endif
