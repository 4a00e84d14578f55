/* Weighted A*, from many sources to many targets, in 32 directions.
 *
 * A label carries the road's own height, which follows the ground as closely as the grade allows.
 * So a bump costs its cut and fill, which is weighed against a detour, and a hill must be climbed
 * at an angle. A move turns by about 60 degrees at most, so hairpins have a radius, and each node
 * has a label for each quadrant of headings, so that a road can pass it going either way. A bridge
 * is one long move, from the node on one bank to that on the other. There are no tunnels. */
#include "roads/search.h"

#include "core/heap.h"
#include "geometry/shape2.h"

#include <stdlib.h>
#include <string.h>

enum { HEADINGS = 32, QUADRANTS = 4, MAX_TURN = 5, MAX_PASSED = 4, POPS_PER_REPORT = 4096 };

/* Costs are in metres of easy road. */
static const double turn_cost = 0.55; /* Times the square of the headings turned, for each 10 m. */
static const double climb_cost = 1.3; /* A metre, at the full grade. */
static const double cut_fill_cost = 0.55; /* A metre, times the square of the depth. */
static const double bridge_cost = 130;
static const double crossing_cost = 40; /* Of another road. */
static const double deck_cost = 6;      /* A metre, and 1 more for each metre of extra height. */
static const double skew_cost = 4;      /* A step, for entering a connector at right angles. */

/* About the least that a metre costs in practice. Being over 1, it keeps the search narrow. */
static const double heuristic_weight = 1.45;

static const double max_cut_fill = 14;        /* Metres deep or high. */
static const double built_on_depth_scale = 8; /* Plots cannot be cut or filled. */
static const double level_approach = 6;       /* Metres from an anchor that are about level. */
static const double min_facing = 0.3;     /* The cosine of the sharpest turn onto a connector. */
static const double tangent_length = 2.5; /* Metres from an anchor that are kept straight. */

/* The cheapest way found to a node, for one quadrant of headings. */
typedef struct cr_search_label {
    float cost;
    float height;
    uint32_t previous; /* A label, or for the first the index of its source. */
    uint8_t heading;
    bool is_first;
    bool is_over_bridge;
    bool is_closed;
} label;

typedef struct cr_search_move {
    int32_t east, south;
    int32_t offset;
    int32_t passed[MAX_PASSED]; /* The nodes nearest to the way there. */
    int32_t passed_count;
    double length;
    cr_vec2 direction;
} move;

static move make_move(const cr_cost_grid *grid, int32_t east, int32_t south)
{
    const double tie = 0.2; /* So that a move midway between two nodes passes both. */
    cr_vec2 to = {east, south};
    move made = {east, south, south * grid->columns + east,
                 .length = grid->step * cr_vec2_distance((cr_vec2){0}, to),
                 .direction = cr_vec2_direction((cr_vec2){0}, to)};
    int32_t count = CR_MAX(abs(east), abs(south));
    for (int32_t i = 1; i < count; i++) {
        for (int side = -1; side <= 1; side += 2) {
            int32_t column = (int32_t)floor((double)(east * i) / count + 0.5 + tie * side);
            int32_t row = (int32_t)floor((double)(south * i) / count + 0.5 + tie * side);
            made.passed[made.passed_count++] = row * grid->columns + column;
        }
    }
    return made;
}

static void make_moves(const cr_cost_grid *grid, move moves[HEADINGS])
{
    static const int32_t quadrant[HEADINGS / QUADRANTS][2] = {{1, 0}, {3, 1}, {2, 1}, {3, 2},
                                                              {1, 1}, {2, 3}, {1, 2}, {1, 3}};
    for (size_t i = 0; i < CR_COUNT(quadrant); i++)
        moves[i] = make_move(grid, quadrant[i][0], quadrant[i][1]);
    for (size_t i = CR_COUNT(quadrant); i < HEADINGS; i++) {
        const move *unturned = &moves[i - CR_COUNT(quadrant)];
        moves[i] = make_move(grid, -unturned->south, unturned->east);
    }
}

craton_status cr_road_search_begin(cr_road_search *search, const cr_cost_grid *grid,
                                   const cr_bridge_site *bridge_sites, cr_job *job,
                                   cr_scratch *work, craton_error *error)
{
    size_t count = cr_cost_grid_count(grid);
    *search = (cr_road_search){.sources = CR_LIST(work->context, cr_terminal),
                               .targets = CR_LIST(work->context, cr_terminal),
                               .goals = CR_LIST(work->context, cr_shape2),
                               .earthwork_share = 1,
                               .grid = grid,
                               .bridge_sites = bridge_sites,
                               .job = job,
                               .heap = CR_LIST(work->context, cr_heap_item)};
    search->labels = cr_scratch_allocate(work, count * QUADRANTS, sizeof(label), error);
    search->moves = cr_scratch_allocate(work, HEADINGS, sizeof(move), error);
    search->target_at = cr_scratch_allocate(work, count, sizeof(uint32_t), error);
    search->heuristic = cr_scratch_allocate(work, count, sizeof(float), error);
    if (!search->labels || !search->moves || !search->target_at || !search->heuristic)
        return CRATON_ERROR_MEMORY;
    make_moves(grid, search->moves);
    return CRATON_OK;
}

void cr_road_search_release(cr_road_search *search)
{
    cr_list_release(&search->sources);
    cr_list_release(&search->targets);
    cr_list_release(&search->goals);
    cr_list_release(&search->heap);
}

static uint8_t heading_of(const cr_road_search *search, cr_vec2 direction)
{
    int best = 0;
    for (int i = 1; i < HEADINGS; i++)
        if (cr_vec2_dot(search->moves[i].direction, direction) >
            cr_vec2_dot(search->moves[best].direction, direction))
            best = i;
    return (uint8_t)best;
}

/* A node's labels are cleared when it is first reached, so a short search touches little memory. */
static void first_visit(cr_road_search *search, uint32_t node)
{
    const cr_shape2 *goals = search->goals.items;
    cr_vec2 at = cr_cost_grid_position(search->grid, node);
    double nearest = DBL_MAX;
    for (size_t i = 0; i < search->goals.count; i++) {
        double distance = cr_vec2_distance(at, goals[i].center) - goals[i].radius;
        nearest = CR_MIN(nearest, distance);
    }
    search->heuristic[node] = (float)(1 + heuristic_weight * CR_MAX(nearest, 0));
    for (uint32_t i = 0; i < QUADRANTS; i++)
        search->labels[node * QUADRANTS + i] = (label){.cost = FLT_MAX};
}

/* Keeps a way to a node, if it is the cheapest so far. */
static inline craton_status relax(cr_road_search *search, uint32_t node, label found,
                                  craton_error *error)
{
    if (search->heuristic[node] == 0)
        first_visit(search, node);
    uint32_t index = node * QUADRANTS + found.heading / (HEADINGS / QUADRANTS);
    label *held = &search->labels[index];
    if (held->is_closed || !(found.cost < held->cost))
        return CRATON_OK;
    *held = found;
    return cr_heap_push(&search->heap, (double)(found.cost + search->heuristic[node]), index,
                        error);
}

static double earthwork_cost(double depth, double length)
{
    return cut_fill_cost * depth * depth * length;
}

static double connector_max_rise(double length, double grade)
{
    return grade * CR_MAX(length - level_approach, 0);
}

/* Carries a label along a connector, from its anchor to its node. */
static craton_status follow_connector(cr_road_search *search, const cr_connector *connector,
                                      label from, double grade, craton_error *error)
{
    const cr_cost_node *node = &search->grid->nodes[connector->node];
    double length = cr_connector_length(search->grid, connector);
    double max_rise = connector_max_rise(length, grade);
    double height = cr_clamp((double)node->height, (double)from.height - max_rise,
                             (double)from.height + max_rise);
    from.cost += (float)(length * (double)node->cost +
                         earthwork_cost(height - (double)node->height, length));
    from.height = (float)height;
    from.heading = heading_of(search, connector->direction);
    return relax(search, connector->node, from, error);
}

/* What it costs to go in along a connector and be at `height` by its anchor. */
static double arrival_cost(const cr_road_search *search, const label *from,
                           const cr_connector *connector, double height, double grade)
{
    const cr_cost_grid *grid = search->grid;
    double facing = -cr_vec2_dot(search->moves[from->heading].direction, connector->direction);
    if (facing < min_facing)
        return (double)FLT_MAX;
    double length = cr_connector_length(grid, connector);
    /* What the connector cannot climb must be made up along the road behind it. */
    double shortfall =
        CR_MAX(fabs(height - (double)from->height) - connector_max_rise(length, grade), 0);
    double for_length = length * (double)grid->nodes[connector->node].cost;
    double for_turn = skew_cost * grid->step * (1 - facing);
    return for_length + for_turn + earthwork_cost(shortfall, length + shortfall / grade);
}

static bool meets_road(const cr_cost_grid *grid, const cr_bridge_site *site)
{
    cr_vec2 from = cr_cost_grid_position(grid, site->near_bank.node);
    cr_vec2 to = cr_cost_grid_position(grid, site->far_bank.node);
    int count = (int)(2 * cr_vec2_distance(from, to) / grid->step) + 1;
    for (int i = 0; i <= count; i++) {
        uint32_t node = cr_cost_grid_node_at(grid, cr_vec2_lerp(from, to, (double)i / count));
        if (grid->nodes[node].is_near_road)
            return true;
    }
    return false;
}

static craton_status cross_bridge(cr_road_search *search, uint32_t index,
                                  const cr_bridge_site *site, double grade, craton_error *error)
{
    const label *from = &search->labels[index];
    double deck = CR_MAX((double)from->height, site->min_deck_height);
    double cost = arrival_cost(search, from, &site->near_bank, deck, grade);
    if (cost >= (double)FLT_MAX || meets_road(search->grid, site))
        return CRATON_OK;
    double span = cr_vec2_distance(site->near_bank.anchor, site->far_bank.anchor);
    cost += bridge_cost + span * (deck_cost + deck - site->min_deck_height);
    label over = {from->cost + (float)cost, (float)deck, index, .is_over_bridge = true};
    return follow_connector(search, &site->far_bank, over, grade, error);
}

static craton_status cross_road(cr_road_search *search, uint32_t index, const cr_bridge_site *site,
                                double grade, craton_error *error)
{
    const label *from = &search->labels[index];
    double cost = arrival_cost(search, from, &site->near_bank, site->min_deck_height, grade);
    if (cost >= (double)FLT_MAX)
        return CRATON_OK;
    label over = {from->cost + (float)(cost + crossing_cost), (float)site->min_deck_height, index,
                  .is_over_bridge = true};
    return follow_connector(search, &site->far_bank, over, grade, error);
}

/* The nodes that a move starts at, passes and ends at. */
typedef struct corridor {
    float clearance; /* The least, but for the first node's. */
    float cost_sum;
    float height_sum;
} corridor;

static inline corridor corridor_of(const cr_cost_node *here, const move *way)
{
    const cr_cost_node *there = here + way->offset;
    corridor along = {there->clearance, here->cost + there->cost, here->height + there->height};
    for (int i = 0; i < way->passed_count; i++) {
        const cr_cost_node *passed = here + way->passed[i];
        along.clearance = CR_MIN(along.clearance, passed->clearance);
        along.cost_sum += passed->cost;
        along.height_sum += passed->height;
    }
    return along;
}

static craton_status expand(cr_road_search *search, uint32_t index, double grade,
                            craton_error *error)
{
    const cr_cost_grid *grid = search->grid;
    const label from = search->labels[index];
    int32_t node = (int32_t)(index / QUADRANTS);
    int32_t column = node % grid->columns;
    int32_t row = node / grid->columns;
    const cr_cost_node *here = &grid->nodes[node];
    const float min_clearance = (float)grid->min_clearance;
    /* 1 at a step of 10 m. A coarser grid misses the bends that would save a real road its cuts. */
    const double depth_scale = 1 / (0.8 + grid->step / 50);

    for (int turn = -MAX_TURN; turn <= MAX_TURN; turn++) {
        int heading = (from.heading + turn + HEADINGS) % HEADINGS;
        const move *way = &search->moves[heading];
        if ((uint32_t)(column + way->east) >= (uint32_t)grid->columns ||
            (uint32_t)(row + way->south) >= (uint32_t)grid->rows)
            continue;
        corridor along = corridor_of(here, way);
        if (along.clearance < min_clearance)
            continue;

        const cr_cost_node *there = here + way->offset;
        double max_rise = grade * way->length;
        double rise = cr_clamp((double)(there->height - from.height), -max_rise, max_rise);
        double height = (double)from.height + rise;
        double end_depth = fabs(height - (double)there->height) *
                           (there->is_built_on ? built_on_depth_scale : depth_scale);
        if (end_depth > max_cut_fill)
            continue;
        double share = 1.0 / (way->passed_count + 2);
        double mean_depth =
            fabs((double)along.height_sum * share - (height - rise / 2)) * depth_scale;
        double for_length = way->length * (double)along.cost_sum * share;
        double for_climb = climb_cost * rise * rise / max_rise / grade;
        double for_earthwork = earthwork_cost(CR_MAX(end_depth, mean_depth), way->length) *
                               (there->is_built_on ? 1 : search->earthwork_share);
        double for_turn = turn_cost * turn * turn * grid->step / 10;
        label next = {from.cost + (float)(for_length + for_climb + for_earthwork + for_turn),
                      (float)height, index, .heading = (uint8_t)heading};
        CR_TRY(relax(search, (uint32_t)(node + way->offset), next, error));
    }
    if (here->bridge_site == CR_NO_INDEX)
        return CRATON_OK;
    const cr_bridge_site *site = &search->bridge_sites[here->bridge_site];
    return (site->is_crossing ? cross_road : cross_bridge)(search, index, site, grade, error);
}

/* Two pinned stations, which hold the road's direction at an anchor through the smoothing. */
static craton_status add_tangent(cr_list *stations, const cr_connector *connector,
                                 cr_route_station anchor, bool is_inwards, craton_error *error)
{
    cr_route_station outer =
        cr_free_station(cr_vec2_step(connector->anchor, connector->direction, tangent_length));
    anchor.at = connector->anchor;
    anchor.is_pinned = outer.is_pinned = true;
    const cr_route_station pair[2] = {is_inwards ? outer : anchor, is_inwards ? anchor : outer};
    return cr_list_append(stations, pair, 2, error);
}

static craton_status add_site(cr_list *stations, const cr_bridge_site *site, craton_error *error)
{
    cr_route_station anchor = {.min_height = site->min_deck_height, .starts_deck = true};
    if (site->is_crossing)
        anchor = (cr_route_station){
            .height = site->min_deck_height, .min_height = -DBL_MAX, .is_crossing = true};
    CR_TRY(add_tangent(stations, &site->far_bank, anchor, true, error));
    stations->count -= site->is_crossing; /* Its two anchors are one. */
    anchor.starts_deck = false;
    return add_tangent(stations, &site->near_bank, anchor, false, error);
}

static craton_status trace_back(const cr_road_search *search, uint32_t index, cr_route *route,
                                craton_error *error)
{
    const cr_cost_grid *grid = search->grid;
    const cr_terminal *targets = search->targets.items;
    const cr_route_station on_ground = cr_free_station((cr_vec2){0});
    route->start = targets[search->target_at[index / QUADRANTS]];
    CR_TRY(add_tangent(&route->stations, &route->start.connector, on_ground, false, error));
    for (;; index = search->labels[index].previous) {
        const label *at = &search->labels[index];
        cr_route_station corner = cr_free_station(cr_cost_grid_position(grid, index / QUADRANTS));
        CR_TRY(cr_list_append(&route->stations, &corner, 1, error));
        if (at->is_first) {
            route->end = ((const cr_terminal *)search->sources.items)[at->previous];
            return add_tangent(&route->stations, &route->end.connector, on_ground, true, error);
        }
        if (!at->is_over_bridge)
            continue;
        const cr_bridge_site *site =
            &search->bridge_sites[grid->nodes[at->previous / QUADRANTS].bridge_site];
        CR_TRY(add_site(&route->stations, site, error));
    }
}

static craton_status open_sources(cr_road_search *search, double grade, craton_error *error)
{
    size_t count = cr_cost_grid_count(search->grid);
    memset(search->heuristic, 0, count * sizeof *search->heuristic);
    memset(search->target_at, 0xff, count * sizeof *search->target_at);
    search->heap.count = 0;
    const cr_terminal *targets = search->targets.items;
    for (uint32_t i = 0; i < search->targets.count; i++)
        search->target_at[targets[i].connector.node] = i;
    const cr_terminal *sources = search->sources.items;
    for (uint32_t i = 0; i < search->sources.count && search->targets.count > 0; i++) {
        label first = {(float)sources[i].cost, (float)sources[i].height, i, .is_first = true};
        CR_TRY(follow_connector(search, &sources[i].connector, first, grade, error));
    }
    return CRATON_OK;
}

craton_status cr_road_search_run(cr_road_search *search, double grade, double budget,
                                 cr_route *route, craton_error *error)
{
    route->stations.count = 0;
    CR_TRY(open_sources(search, grade, error));
    uint32_t best = CR_NO_INDEX;
    budget = CR_MIN(budget, (double)FLT_MAX);
    for (uint32_t pops = 1; search->heap.count > 0; pops++) {
        if (pops % POPS_PER_REPORT == 0)
            CR_TRY(cr_job_advance(search->job, 0, error));
        cr_heap_item next = cr_heap_pop(&search->heap);
        if (next.key >= budget)
            break;
        label *at = &search->labels[next.index];
        if (at->is_closed)
            continue;
        at->is_closed = true;
        uint32_t reached = search->target_at[next.index / QUADRANTS];
        if (reached != CR_NO_INDEX) {
            const cr_terminal *target = (const cr_terminal *)search->targets.items + reached;
            double cost = (double)at->cost + target->cost +
                          arrival_cost(search, at, &target->connector, target->height, grade);
            best = cost < budget ? next.index : best;
            budget = CR_MIN(budget, cost);
        }
        CR_TRY(expand(search, next.index, grade, error));
    }
    return best == CR_NO_INDEX ? CRATON_OK : trace_back(search, best, route, error);
}
