/* The cheapest way for a road over the cost grid. */
#ifndef CR_ROADS_SEARCH_H
#define CR_ROADS_SEARCH_H

#include "core/job.h"
#include "roads/bridge_sites.h"
#include "roads/route.h"

/* The caller fills the first three lists before each run. */
typedef struct cr_road_search {
    cr_list sources;        /* cr_terminal */
    cr_list targets;        /* cr_terminal */
    cr_list goals;          /* cr_shape2: discs round the targets, which the search heads for. */
    double earthwork_share; /* Of the usual cost of cuts and fills in open ground. At first 1. */

    const cr_cost_grid *grid;
    const cr_bridge_site *bridge_sites;
    cr_job *job;
    cr_list heap;
    struct cr_search_label *labels;
    struct cr_search_move *moves;
    uint32_t *target_at; /* For each node. Any other use may be made of it between runs. */
    float *heuristic;    /* For each node, and 0 until it is reached. */
} cr_road_search;

/* The caller releases it, even after a failure. */
craton_status cr_road_search_begin(cr_road_search *search, const cr_cost_grid *grid,
                                   const cr_bridge_site *bridge_sites, cr_job *job,
                                   cr_scratch *work, craton_error *error);
void cr_road_search_release(cr_road_search *search);

/* Finds the corners of a route that starts at a target and ends at a source. It has no stations if
 * there is none that costs less than `budget`. */
craton_status cr_road_search_run(cr_road_search *search, double grade, double budget,
                                 cr_route *route, craton_error *error);

#endif
