/* Where bridges could stand. The search decides which are built. */
#ifndef CR_ROADS_BRIDGE_SITES_H
#define CR_ROADS_BRIDGE_SITES_H

#include "roads/cost_grid.h"

#define CR_DECK_ABOVE_WATER 2.1 /* Metres. */

/* A way over a river, in one direction. Each connector leads from an abutment onto its bank. */
typedef struct cr_bridge_site {
    cr_connector near_bank;
    cr_connector far_bank;
    double min_deck_height;
    /* Then it is a way over a road instead, through one of its waypoints and at just that height.
     */
    bool is_crossing;
} cr_bridge_site;

/* Adds to a list of cr_bridge_site, and marks the node where each starts. */
craton_status cr_find_bridge_sites(cr_cost_grid *grid, cr_list *sites, craton_error *error);

#endif
