#include "roads/plan/bridges.h"

#include "core/map.h"
#include "roads/bridge_id.h"
#include "roads/plan/mending.h"
#include "roads/plan/obstacles.h"
#include "roads/plan/window.h"

/* In metres. */
static const double bank_setback = 3; /* From an abutment, at which a road with no bridge ends. */
static const double farthest_river = 400; /* From where a bridge is wanted. */
static const double site_reach = 120;     /* Along that river, in which a site is sought. */
static const double least_bend = 40;      /* Of a road, on either side of a move, that goes. */
static const double via_clearance = 15;

static const double bend_per_metre = 1.2; /* And this much more, for each metre of the move. */

enum { MAX_SITES_TRIED = 4, MIN_DECK_SEGMENTS = 4 };

static cr_deck deck_from(const cr_road_plan *plan, uint32_t slot, size_t node)
{
    const cr_road_node *nodes = cr_plan_line(plan, slot)->nodes.items;
    cr_deck deck = {slot, node, node};
    while (deck.first > 0 && nodes[deck.first - 1].starts_deck)
        deck.first--;
    while (nodes[deck.last].starts_deck)
        deck.last++;
    return deck;
}

static cr_vec2 middle_of(const cr_road_plan *plan, cr_deck deck)
{
    const cr_road_node *nodes = cr_plan_line(plan, deck.slot)->nodes.items;
    return cr_vec2_lerp(nodes[deck.first].at, nodes[deck.last].at, 0.5);
}

static uint64_t *id_of(const cr_road_plan *plan, cr_deck deck)
{
    return &cr_line_nodes(cr_plan_line(plan, deck.slot))[deck.first].bridge;
}

/* Start with a deck of zeros. */
static bool next_deck(const cr_road_plan *plan, cr_deck *deck)
{
    size_t from = deck->last;
    for (uint32_t slot = deck->slot; slot < plan->lines.count; slot++, from = 0) {
        const cr_road_line *line = cr_plan_line(plan, slot);
        for (size_t i = from; i < line->nodes.count; i++) {
            if (cr_line_nodes(line)[i].starts_deck) {
                *deck = deck_from(plan, slot, i);
                return true;
            }
        }
    }
    return false;
}

static cr_vec2 place_of(const cr_road_plan *plan, uint64_t id)
{
    cr_vec2 at;
    (void)cr_bridge_id_place(0, id, plan->raster.origin, &at);
    return cr_raster_to_local(&plan->raster, at);
}

static uint64_t spare_id(const cr_road_plan *plan, const cr_map *taken, cr_deck deck, double reach)
{
    const cr_road_source *source = &cr_plan_line(plan, deck.slot)->source;
    uint64_t nearest = 0;
    for (size_t i = 0; i < source->bridge_id_count; i++) {
        uint64_t id = source->bridge_ids[i];
        double distance = cr_vec2_distance(place_of(plan, id), middle_of(plan, deck));
        if (distance < reach && cr_map_find(taken, id, 0) == CR_ABSENT) {
            reach = distance;
            nearest = id;
        }
    }
    return nearest;
}

static uint64_t new_id(const cr_road_plan *plan, const cr_map *taken, cr_deck deck, uint64_t seed)
{
    cr_vec2 at = cr_raster_to_world(&plan->raster, middle_of(plan, deck));
    while (cr_map_find(taken, cr_bridge_id(seed, at), 0) != CR_ABSENT)
        at.x++;
    return cr_bridge_id(seed, at);
}

/* The nearest decks get the spare ids first. A drawn road's may be those of bridges since moved. */
static craton_status name_decks(const cr_road_plan *plan, cr_map *taken, uint64_t seed)
{
    const double reaches[] = {0, CR_CROSSING_REACH / 5, CR_CROSSING_REACH, DBL_MAX};
    for (size_t round = 0; round < CR_COUNT(reaches); round++) {
        bool is_last = round + 1 == CR_COUNT(reaches);
        for (cr_deck deck = {0}; next_deck(plan, &deck);) {
            const cr_road_line *line = cr_plan_line(plan, deck.slot);
            uint64_t id = *id_of(plan, deck);
            if (id == 0 && (!is_last || line->source.drawn != CR_NO_INDEX))
                id = spare_id(plan, taken, deck, reaches[round]);
            if (id == 0 && is_last)
                id = new_id(plan, taken, deck, seed);
            for (size_t i = deck.first; i < deck.last; i++)
                cr_line_nodes(line)[i].bridge = id;
            CR_TRY(cr_map_put(taken, id, 0, 0, plan->error));
        }
    }
    return CRATON_OK;
}

craton_status cr_name_bridges(cr_road_plan *plan, uint64_t seed)
{
    cr_map taken = {.context = cr_plan_context(plan)};
    craton_status status = name_decks(plan, &taken, seed);
    cr_map_release(&taken);
    return status;
}

bool cr_find_bridge(const cr_road_plan *plan, uint64_t id, cr_vec2 at, cr_deck *deck)
{
    if (cr_find_bridge_near(plan, at, CR_CROSSING_REACH, true, deck) && *id_of(plan, *deck) == id)
        return true;
    for (*deck = (cr_deck){0}; next_deck(plan, deck);)
        if (*id_of(plan, *deck) == id)
            return true;
    return false;
}

bool cr_find_bridge_near(const cr_road_plan *plan, cr_vec2 at, double reach, bool counts_held,
                         cr_deck *deck)
{
    bool is_found = false;
    cr_node_query query = cr_nodes_near(plan, at, reach);
    for (cr_node_ref ref; cr_next_node(&query, &ref);) {
        const cr_road_node *node = cr_plan_node(plan, ref);
        double distance = cr_vec2_distance(node->at, at);
        if (node->starts_deck && (counts_held || !node->is_held) && distance < reach) {
            reach = distance;
            is_found = true;
            *deck = deck_from(plan, ref.slot, ref.node);
        }
    }
    return is_found;
}

craton_status cr_remove_bridge(cr_road_plan *plan, cr_deck deck)
{
    size_t setback = cr_plan_nodes_in(plan, bank_setback) - 1;
    cr_road_line line = cr_plan_lift(plan, deck.slot);
    cr_road_line head;
    craton_status status =
        cr_line_split(&line, deck.first, (cr_line_end){.kind = CR_END_FREE}, &head, plan->error);
    cr_line_trim(&head, 1, setback);
    cr_line_trim(&line, 0, setback);
    if (status == CRATON_OK)
        status = cr_plan_lay(plan, &head);
    if (status == CRATON_OK)
        status = cr_plan_lay(plan, &line);
    cr_list_release(&head.nodes);
    cr_list_release(&line.nodes);
    return status;
}

/* Moving */

/* Puts `middle`, which starts and ends with placeholders, in the place of the nodes round `old`,
 * and routes it. The line is left as it was if there is no way. */
static craton_status lead_through(cr_road_plan *plan, cr_deck old, const cr_road_line *middle,
                                  bool *is_found)
{
    double moved = cr_vec2_distance(middle_of(plan, old), cr_line_nodes(middle)[1].at);
    size_t bend = cr_plan_nodes_in(plan, least_bend + bend_per_metre * moved);
    cr_road_line line = cr_plan_lift(plan, old.slot);
    cr_road_line tried = line;
    tried.nodes = CR_LIST(cr_plan_context(plan), cr_road_node);
    /* The line's own ends stay, since they say where it leads. */
    size_t first = CR_MAX(old.first, bend + 1) - bend;
    size_t last = CR_MIN(old.last + bend, line.nodes.count - 2);
    while (first > 1 && cr_line_is_on_deck(&line, first - 1))
        first--;
    while (last + 2 < line.nodes.count && cr_line_is_on_deck(&line, last + 1))
        last++;
    *is_found = false;
    craton_status status =
        cr_list_append(&tried.nodes, line.nodes.items, line.nodes.count, plan->error);
    if (status == CRATON_OK)
        status = cr_line_splice(&tried, first, last, middle->nodes.items, middle->nodes.count,
                                plan->error);
    if (status == CRATON_OK)
        status = cr_route_placeholders(plan, &tried, is_found);
    if (status == CRATON_OK)
        status = cr_plan_lay(plan, *is_found ? &tried : &line);
    cr_list_release(&tried.nodes);
    cr_list_release(&line.nodes);
    return status;
}

/* A level deck, with two nodes on each bank that hold its direction. */
static craton_status add_deck(const cr_road_plan *plan, const cr_bridge_site *site, uint64_t id,
                              cr_road_line *line)
{
    cr_vec2 from = site->near_bank.anchor;
    cr_vec2 to = site->far_bank.anchor;
    double span = cr_vec2_distance(from, to);
    double height = CR_MAX(site->min_deck_height,
                           CR_MIN(cr_plan_ground_at(plan, from), cr_plan_ground_at(plan, to)));
    int steps = (int)CR_MAX(cr_plan_nodes_in(plan, span), (size_t)MIN_DECK_SEGMENTS);
    CR_TRY(cr_line_add_placeholder(line, from, plan->error));
    for (int i = -1; i <= steps + 1; i++) {
        double along = span * CR_MIN(CR_MAX(i, 0), steps) / steps +
                       plan->params.waypoint_spacing * ((i > steps) - (i < 0));
        cr_road_node node = cr_road_node_at(cr_vec2_lerp(from, to, along / span), height);
        node.is_fixed = true;
        node.starts_deck = i >= 0 && i < steps;
        node.bridge = node.starts_deck ? id : 0;
        CR_TRY(cr_list_append(&line->nodes, &node, 1, plan->error));
    }
    return cr_line_add_placeholder(line, to, plan->error);
}

static cr_vec2 site_middle(const cr_bridge_site *site)
{
    return cr_vec2_lerp(site->near_bank.anchor, site->far_bank.anchor, 0.5);
}

/* Whether the way from one place to another goes to the left of the river between them. */
static bool goes_left(const cr_road_plan *plan, cr_vec2 from, cr_vec2 to)
{
    cr_vec2 point;
    cr_vec2 flow = {0, 1};
    (void)cr_plan_find_river(plan, cr_vec2_lerp(from, to, 0.5), farthest_river, &point, &flow);
    return cr_vec2_dot(cr_vec2_sub(to, from), cr_vec2_perpendicular(flow)) > 0;
}

static bool is_site_free(const cr_road_plan *plan, const cr_bridge_site *site, cr_deck deck)
{
    double reach = cr_vec2_distance(site->near_bank.anchor, site->far_bank.anchor) / 2 +
                   cr_plan_line(plan, deck.slot)->source.width;
    cr_node_query query = cr_nodes_near(plan, site_middle(site), reach);
    for (cr_node_ref ref; cr_next_node(&query, &ref);)
        if (ref.slot != deck.slot)
            return false;
    return !cr_plan_has_obstacle(plan, site_middle(site), reach);
}

/* Tries those that cross as the old bridge did, from the nearest, while they are an improvement. */
static craton_status try_sites(cr_road_plan *plan, const cr_list *list, cr_deck deck, cr_vec2 to,
                               double *miss)
{
    const cr_bridge_site *sites = list->items;
    const cr_road_node *nodes = cr_plan_line(plan, deck.slot)->nodes.items;
    bool is_leftwards = goes_left(plan, nodes[deck.first].at, nodes[deck.last].at);
    double tried = -1;
    bool is_found = false;
    for (int n = 0; n < MAX_SITES_TRIED && !is_found; n++) {
        const cr_bridge_site *best = NULL;
        double least = *miss - plan->params.grid_step;
        for (const cr_bridge_site *site = sites; list->count > 0 && site < sites + list->count;
             site++) {
            double distance = cr_vec2_distance(site_middle(site), to);
            if (distance > tried && distance < least && !site->is_crossing &&
                goes_left(plan, site->near_bank.anchor, site->far_bank.anchor) == is_leftwards &&
                is_site_free(plan, site, deck)) {
                best = site;
                least = distance;
            }
        }
        if (!best)
            break;
        tried = least;
        cr_road_line middle = cr_line_begin(cr_plan_context(plan), (cr_road_source){0});
        craton_status status = add_deck(plan, best, *id_of(plan, deck), &middle);
        if (status == CRATON_OK)
            status = lead_through(plan, deck, &middle, &is_found);
        cr_list_release(&middle.nodes);
        CR_TRY(status);
    }
    *miss = is_found ? tried : *miss;
    return CRATON_OK;
}

craton_status cr_move_bridge(cr_road_plan *plan, cr_deck deck, cr_vec2 to, double *miss)
{
    cr_vec2 point;
    cr_vec2 flow;
    *miss = cr_vec2_distance(middle_of(plan, deck), to);
    if (!cr_plan_find_river(plan, to, farthest_river, &point, &flow))
        return CRATON_OK;

    /* Its own road must not be in the way of the sites. */
    cr_road_line line = cr_plan_lift(plan, deck.slot);
    cr_cost_window area = {.area = cr_rect_around(point, site_reach * plan->params.grid_step / 10)};
    cr_road_window window;
    craton_status status = cr_road_window_begin(&window, plan, &area, &line.source);
    if (status == CRATON_OK)
        status = cr_plan_lay(plan, &line);
    if (status == CRATON_OK)
        status = try_sites(plan, &window.router.bridge_sites, deck, to, miss);
    cr_road_window_release(&window);
    cr_list_release(&line.nodes);
    return status;
}

craton_status cr_move_road(cr_road_plan *plan, uint32_t slot, cr_vec2 to, double *miss)
{
    const cr_road_line *line = cr_plan_line(plan, slot);
    size_t nearest = cr_line_nearest(line, to);
    *miss = cr_vec2_distance(cr_line_nodes(line)[nearest].at, to);
    if (!cr_rect_contains(cr_raster_bounds(&plan->raster), to) ||
        cr_is_way_blocked(plan, to, via_clearance))
        return CRATON_OK;
    cr_vec2 direction = cr_polyline_tangent(cr_line_polyline(line), nearest);
    cr_road_line middle = cr_line_begin(cr_plan_context(plan), line->source);
    bool is_found = false;
    craton_status status = cr_line_add_placeholder(&middle, to, plan->error);
    if (status == CRATON_OK)
        status = cr_line_add_via(plan, &middle, to, direction);
    if (status == CRATON_OK)
        status = lead_through(plan, (cr_deck){slot, nearest, nearest}, &middle, &is_found);
    cr_list_release(&middle.nodes);
    *miss = is_found ? 0 : *miss;
    return status;
}
