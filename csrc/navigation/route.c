#include "navigation/route.h"

#include "navigation/footpaths.h"
#include "navigation/shortest_route.h"

void cr_navigation_free(cr_navigation *navigation)
{
    if (!navigation)
        return;
    cr_solids_release(&navigation->solids);
    cr_network_release(&navigation->network);
    cr_free(navigation);
}

craton_status cr_join_legs(const cr_network *network, const cr_list legs[2], cr_list *route,
                           craton_error *error)
{
    cr_edge_spot spots[2];
    for (int i = 0; i < 2; i++) {
        cr_point last = ((const cr_point *)legs[i].items)[legs[i].count - 1];
        if (!cr_network_nearest(network, cr_point_xz(last), HUGE_VAL, CR_ANY_COMPONENT, &spots[i]))
            return CRATON_OK;
    }
    for (size_t i = 0; i + 1 < legs[0].count; i++)
        CR_TRY(cr_route_append(route, ((const cr_point *)legs[0].items)[i], error));
    bool is_found = false;
    CR_TRY(cr_find_shortest_route(network, spots[0], spots[1], route, &is_found, error));
    if (!is_found) {
        route->count = 0;
        return CRATON_OK;
    }
    for (size_t i = legs[1].count - 1; i-- > 0;)
        CR_TRY(cr_route_append(route, ((const cr_point *)legs[1].items)[i], error));
    return CRATON_OK;
}

static craton_status walk(const cr_navigation *navigation, const cr_raster *raster,
                          const cr_vec2 ends[2], cr_list legs[2], cr_list *route,
                          craton_error *error)
{
    for (int i = 0; i < 2; i++) {
        cr_footpath_goal any = {.network = &navigation->network, .component = CR_ANY_COMPONENT};
        CR_TRY(cr_find_footpath(raster, &navigation->solids, ends[i], any, &legs[i], error));
        if (legs[i].count == 0)
            return CRATON_OK;
    }
    CR_TRY(cr_join_legs(&navigation->network, legs, route, error));
    if (route->count == 0)
        return CRATON_OK;
    cr_point *last = (cr_point *)route->items + route->count - 1;
    last->x = ends[1].x; /* To the bit, though a point all but on it came first. */
    last->z = ends[1].z;
    return CRATON_OK;
}

craton_status cr_find_route(const cr_navigation *navigation, const cr_raster *raster, cr_vec2 start,
                            cr_vec2 goal, cr_list *route, craton_error *error)
{
    cr_list legs[2] = {CR_LIST(route->context, cr_point), CR_LIST(route->context, cr_point)};
    craton_status status =
        walk(navigation, raster, (const cr_vec2[]){start, goal}, legs, route, error);
    cr_list_release(&legs[0]);
    cr_list_release(&legs[1]);
    return status;
}
