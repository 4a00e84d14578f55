/* The search is tried in a small window first. Each time that it finds no way, it gives up more of
 * the line on either side, and looks farther afield. */
#include "roads/plan/detour.h"

#include "core/sets.h"
#include "roads/plan/line_ends.h"
#include "roads/plan/obstacles.h"

/* In steps of the grid: how much more of the line goes at each side, and the window's margin. */
static const struct {
    double given_up, margin;
} attempts[] = {{3.5, 5}, {7, 13}, {14, 35}, {20, 100}};

/* Later attempts are made only while their margin is within this many times the line's length, so
 * that a short road costs little even where it has no way. Only a drawn line may get just one. */
enum { BRIEF_ATTEMPTS = 2 };
static const double margin_per_length = 1.5;

/* The share of the way between a stretch's ends that is added to the margin, where there is no
 * line to follow. */
static const double free_margin = 0.35;

/* Steps of the grid from a stretch, within which the rest of its own line is no obstacle. */
static const double own_gap = 1.6;

/* The share of their usual cost that cuts and fills have for a drawn line, which matters more. */
static const double drawn_earthwork_share = 0.12;

/* Metres between two passes of a road, at which it counts as meeting itself. */
static const double loop_gap = 4;

enum { MAX_RETRIES = 3 };

typedef struct stretch {
    size_t ends[2];
    bool follows;
} stretch;

static bool is_drawn(const cr_road_line *line, bool follows)
{
    return follows && line->source.drawn != CR_NO_INDEX;
}

/* The node at which a stretch stops, going `count` nodes and more from the one at `index`. */
static size_t back_off(const cr_road_line *line, size_t index, int end, size_t count,
                       bool keeps_fixed)
{
    const cr_road_node *nodes = line->nodes.items;
    size_t last = end ? line->nodes.count - 1 : 0;
    for (size_t gone = 0; index != last; gone++) {
        size_t next = end ? index + 1 : index - 1;
        if (keeps_fixed && nodes[index].is_fixed && !nodes[index].is_bad &&
            !cr_line_is_on_deck(line, index))
            break;
        if (gone >= count && !nodes[index].is_bad && !nodes[next].is_bad &&
            !cr_line_is_rigid(line, index) && !cr_line_is_rigid(line, next))
            break;
        index = next;
    }
    return index;
}

static cr_shape2 disc_at_end(const cr_road_plan *plan, const cr_road_line *line, stretch part,
                             int end)
{
    const cr_road_node *node = cr_line_nodes(line) + part.ends[end];
    return node == cr_line_end_node(line, end) ? cr_line_end_disc(plan, line, end)
                                               : cr_disc_at(node->at, 0);
}

static cr_cost_window choose_window(const cr_road_plan *plan, const cr_road_line *line,
                                    stretch part, double margin)
{
    const cr_road_node *nodes = cr_line_nodes(line) + part.ends[0];
    size_t count = part.ends[1] - part.ends[0] + 1;
    cr_shape2 start = disc_at_end(plan, line, part, 0);
    cr_shape2 end = disc_at_end(plan, line, part, 1);
    cr_rect area = cr_rect_union(cr_shape2_bounds(&start), cr_shape2_bounds(&end));
    for (size_t i = 0; i < count; i++)
        area = cr_rect_with(area, nodes[i].at);
    if (!part.follows)
        margin += free_margin * cr_vec2_distance(start.center, end.center);
    return (cr_cost_window){cr_rect_expand(area, margin),
                            CR_POLYLINE(nodes, part.follows ? count : 0)};
}

static void drop_terminals_over(const cr_cost_grid *grid, cr_vec2 at, cr_list *terminals)
{
    cr_terminal *all = terminals->items;
    size_t kept = 0;
    for (size_t i = 0; i < terminals->count; i++) {
        cr_vec2 from = all[i].connector.anchor;
        cr_vec2 to = cr_cost_grid_position(grid, all[i].connector.node);
        cr_vec2 nearest = cr_vec2_lerp(from, to, cr_segment_nearest_t(from, to, at));
        if (cr_vec2_distance(at, nearest) >= 2 * grid->half_width)
            all[kept++] = all[i];
    }
    terminals->count = kept;
}

static bool is_own_obstacle(const cr_road_window *window, const cr_road_line *line, stretch part,
                            size_t index)
{
    const cr_cost_grid *grid = &window->router.grid;
    const cr_road_node *node = cr_line_nodes(line) + index;
    size_t gap = cr_plan_nodes_in(window->plan, own_gap * grid->step);
    return (index + gap < part.ends[0] || index > part.ends[1] + gap) && !node->is_bad &&
           cr_cost_grid_contains(grid, node->at);
}

/* The rest of the line is a barrier. A connector would leap that, so each is checked too. */
static craton_status add_terminals_off_own_line(cr_road_window *window, const cr_road_line *line,
                                                stretch part)
{
    cr_cost_grid *grid = &window->router.grid;
    const cr_road_node *nodes = line->nodes.items;
    cr_list *terminals[2] = {&window->router.search.targets, &window->router.search.sources};
    for (size_t i = 0; i < line->nodes.count; i++)
        if (is_own_obstacle(window, line, part, i))
            cr_cost_grid_add_barrier(grid, nodes[i].at, nodes[i].at, grid->half_width);
    for (int end = 0; end < 2; end++) {
        CR_TRY(
            cr_add_line_terminals(window, line, part.ends[end], end, part.follows, terminals[end]));
        for (size_t i = 0; i < line->nodes.count; i++)
            if (is_own_obstacle(window, line, part, i))
                drop_terminals_over(grid, nodes[i].at, terminals[end]);
    }
    return CRATON_OK;
}

/* A crossing of another road is one move, which would pass over the line's own crossing there. */
static void close_own_crossings(cr_router *router, const cr_road_line *line, stretch part)
{
    const cr_road_node *nodes = line->nodes.items;
    const cr_bridge_site *sites = router->bridge_sites.items;
    double reach = own_gap * router->grid.step;
    for (size_t i = 0; i < line->nodes.count; i++) {
        if ((i >= part.ends[0] && i <= part.ends[1]) || nodes[i].is_bad ||
            !cr_cost_grid_contains(&router->grid, nodes[i].at))
            continue;
        for (size_t k = 0; k < router->bridge_sites.count; k++)
            if (sites[k].is_crossing &&
                cr_vec2_distance(sites[k].near_bank.anchor, nodes[i].at) < reach)
                router->grid.nodes[sites[k].near_bank.node].bridge_site = CR_NO_INDEX;
    }
}

/* Drops the sources that are on no target's land, which a search would flood in vain. */
static void keep_to_one_land(cr_router *router)
{
    cr_road_search *search = &router->search;
    uint32_t *lands = search->target_at;
    cr_cost_grid_label_lands(&router->grid, lands);
    const cr_terminal *targets = search->targets.items;
    cr_terminal *sources = search->sources.items;
    size_t kept = 0;
    for (size_t i = 0; i < search->sources.count; i++) {
        uint32_t land = cr_set_of(lands, sources[i].connector.node);
        bool is_shared = false;
        for (size_t k = 0; k < search->targets.count && !is_shared; k++)
            is_shared = cr_set_of(lands, targets[k].connector.node) == land;
        if (is_shared)
            sources[kept++] = sources[i];
    }
    search->sources.count = kept;
}

static craton_status take_route(const cr_road_plan *plan, cr_road_line *line, stretch part,
                                const cr_route *route)
{
    const cr_route_station *stations = route->stations.items;
    size_t count = route->stations.count;
    cr_road_node *nodes = cr_allocate(cr_plan_context(plan), count, sizeof *nodes, plan->error);
    if (!nodes)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        nodes[i] = cr_road_node_at(stations[i].at, stations[i].height);
        nodes[i].starts_deck = stations[i].starts_deck;
    }
    for (int end = 0; end < 2; end++) {
        const cr_road_node *old = cr_line_nodes(line) + part.ends[end];
        uint32_t met = end ? route->end.village : route->start.village;
        if (old != cr_line_end_node(line, end))
            nodes[end ? count - 1 : 0] = *old;
        else if (met < plan->features.village_count)
            line->ends[end] = (cr_line_end){.kind = CR_END_VILLAGE, .place = met};
    }
    craton_status status =
        cr_line_splice(line, part.ends[0], part.ends[1], nodes, count, plan->error);
    cr_free(nodes);
    return status;
}

/* A route, with the nodes at its two ends that are no obstacle to it. */
static craton_status list_way(const cr_road_plan *plan, const cr_road_line *line, stretch part,
                              const cr_route *route, cr_list *way)
{
    const cr_road_node *nodes = line->nodes.items;
    const cr_route_station *stations = route->stations.items;
    size_t gap = cr_plan_nodes_in(plan, own_gap * plan->params.grid_step);
    way->count = 0;
    for (size_t i = CR_MAX(part.ends[0], gap) - gap; i < part.ends[0]; i++)
        CR_TRY(cr_list_append(way, &nodes[i].at, !nodes[i].is_bad, plan->error));
    for (size_t i = 0; i < route->stations.count; i++)
        CR_TRY(cr_list_append(way, &stations[i].at, 1, plan->error));
    for (size_t i = part.ends[1] + 1; i <= part.ends[1] + gap && i < line->nodes.count; i++)
        CR_TRY(cr_list_append(way, &nodes[i].at, !nodes[i].is_bad, plan->error));
    return CRATON_OK;
}

/* Where cells are wider than the grid's step, its clearance can overlook the corner of a wet one,
 * and smoothing may then draw the route over that. Each such place becomes an obstacle. */
static bool bar_wet_stations(const cr_road_plan *plan, cr_router *router)
{
    cr_cost_grid *grid = &router->grid;
    const cr_route_station *stations = router->route.stations.items;
    bool is_any_wet = false;
    for (size_t i = 1; i + 1 < router->route.stations.count; i++) {
        cr_vec2 at = stations[i].at;
        if (stations[i].starts_deck || stations[i - 1].starts_deck || !cr_is_in_water(plan, at))
            continue;
        cr_cost_grid_add_barrier(grid, at, at, grid->half_width);
        is_any_wet = true;
    }
    return is_any_wet;
}

/* The search does not know where it has been, so it may turn or climb by a loop. That is made
 * costly, and it tries again, as it does if the route is in water. */
static craton_status find_sound_route(cr_road_window *window, const cr_road_line *line,
                                      stretch part)
{
    const cr_road_plan *plan = window->plan;
    cr_router *router = &window->router;
    for (int i = 0; i <= MAX_RETRIES; i++) {
        CR_TRY(cr_router_find(router, DBL_MAX, plan->error));
        if (router->route.stations.count == 0)
            return CRATON_OK;
        if (bar_wet_stations(plan, router))
            continue;
        CR_TRY(list_way(plan, line, part, &router->route, &window->way));
        cr_polyline way = CR_POLYLINE((const cr_vec2 *)window->way.items, window->way.count);
        cr_loop loop;
        CR_TRY(cr_find_loop(plan, way, router->params.width + loop_gap, &loop));
        if (!loop.is_found)
            return CRATON_OK;
        size_t stride = cr_plan_nodes_in(plan, plan->params.grid_step);
        for (size_t k = loop.first; k <= loop.last; k += stride)
            cr_cost_grid_avoid(&router->grid, cr_polyline_point(way, k));
    }
    router->route.stations.count = 0;
    return CRATON_OK;
}

/* A free end may have been put just inside the water's edge. The road stops a station short. */
static void drop_wet_ends(const cr_road_plan *plan, const cr_road_line *line, stretch part,
                          cr_list *route)
{
    cr_route_station *stations = route->items;
    for (int end = 1; end >= 0 && route->count > 2; end--) {
        const cr_road_node *node = cr_line_end_node(line, end);
        if (line->ends[end].kind != CR_END_FREE || cr_line_nodes(line) + part.ends[end] != node ||
            !cr_is_in_water(plan, node->at))
            continue;
        route->count--;
        if (end == 0)
            memmove(stations, stations + 1, route->count * sizeof *stations);
    }
}

static craton_status search_window(cr_road_window *window, cr_road_line *line, stretch part,
                                   cr_detour *detour)
{
    const cr_road_plan *plan = window->plan;
    cr_router *router = &window->router;
    cr_road_search *search = &router->search;
    CR_TRY(add_terminals_off_own_line(window, line, part));
    keep_to_one_land(router);
    detour->has_land = search->sources.count > 0 || search->targets.count == 0;
    if (search->sources.count == 0)
        return CRATON_OK;
    CR_TRY(cr_road_window_add_crossings(window));
    close_own_crossings(router, line, part);
    cr_shape2 goal = disc_at_end(plan, line, part, 0);
    CR_TRY(cr_list_append(&search->goals, &goal, 1, plan->error));
    if (is_drawn(line, part.follows))
        search->earthwork_share = drawn_earthwork_share;
    CR_TRY(find_sound_route(window, line, part));
    if (router->route.stations.count == 0)
        return CRATON_OK;
    drop_wet_ends(plan, line, part, &router->route.stations);
    detour->is_found = true;
    detour->last = part.ends[0] + router->route.stations.count - 1;
    return take_route(plan, line, part, &router->route);
}

/* A junction that was found is sought again only round where it is. */
static void narrow_junctions(cr_road_line *line)
{
    for (int end = 0; end < 2; end++)
        if (line->ends[end].kind == CR_END_JUNCTION && !cr_line_end_node(line, end)->is_bad)
            line->ends[end] = CR_JUNCTION_END;
}

craton_status cr_find_detour(const cr_road_plan *plan, cr_road_line *line, cr_detour *detour)
{
    double step = plan->params.grid_step;
    double widest = margin_per_length * cr_polyline_length(cr_line_polyline(line));
    size_t most = detour->is_brief ? (size_t)BRIEF_ATTEMPTS : CR_COUNT(attempts);
    size_t count = is_drawn(line, detour->follows) ? 1 : (size_t)BRIEF_ATTEMPTS;
    while (count < most && attempts[count].margin * step < widest)
        count++;
    detour->is_found = detour->has_land = false;
    narrow_junctions(line);
    for (size_t i = 0; i < count && !detour->is_found; i++) {
        size_t given_up = cr_plan_nodes_in(plan, attempts[i].given_up * step);
        bool keeps_fixed = !detour->follows || i < BRIEF_ATTEMPTS;
        stretch part = {{back_off(line, detour->first, 0, given_up, keeps_fixed),
                         back_off(line, detour->last, 1, given_up, keeps_fixed)},
                        detour->follows};
        cr_cost_window area = choose_window(plan, line, part, attempts[i].margin * step);
        cr_road_window window;
        craton_status status = cr_road_window_begin(&window, plan, &area, &line->source);
        if (status == CRATON_OK)
            status = search_window(&window, line, part, detour);
        cr_road_window_release(&window);
        CR_TRY(status);
        CR_TRY(cr_job_advance(plan->job, 0, plan->error));
    }
    narrow_junctions(line);
    return CRATON_OK;
}

craton_status cr_extend_line(const cr_road_plan *plan, cr_road_line *line, int end, cr_vec2 at,
                             cr_line_end to, cr_detour *detour)
{
    if (end == 0)
        cr_line_reverse(line);
    cr_line_end before = line->ends[1];
    CR_TRY(cr_line_add_placeholder(line, at, plan->error));
    line->ends[1] = to;
    detour->first = detour->last = line->nodes.count - 1;
    detour->is_found = detour->has_land = false;
    if (to.kind != CR_END_JUNCTION || cr_has_anything_to_join(plan, line, 1))
        CR_TRY(cr_find_detour(plan, line, detour));
    if (!detour->is_found) {
        line->nodes.count--;
        line->ends[1] = before;
    }
    if (end == 0)
        cr_line_reverse(line);
    return CRATON_OK;
}
