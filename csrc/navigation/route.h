/* A way between any two places, along a network. */
#ifndef CR_NAVIGATION_ROUTE_H
#define CR_NAVIGATION_ROUTE_H

#include "navigation/network.h"
#include "navigation/solids.h"
#include "raster/raster.h"

/* A network, with what footpaths to it must go round. Any number of threads may read one. */
typedef struct cr_navigation {
    cr_solids solids;
    cr_network network;
} cr_navigation;

/* Frees one from `cr_allocate`, or nothing if it is NULL. */
void cr_navigation_free(cr_navigation *navigation);

/* Fills an empty list of cr_point, or leaves it empty if there is no way. */
craton_status cr_find_route(const cr_navigation *navigation, const cr_raster *raster, cr_vec2 start,
                            cr_vec2 goal, cr_list *route, craton_error *error);

/* The same between two footpaths, each a list of cr_point from an end to the network. */
craton_status cr_join_legs(const cr_network *network, const cr_list legs[2], cr_list *route,
                           craton_error *error);

#endif
