#include "roads/plan/crossings.h"

#include "roads/bridge_sites.h"
#include "roads/plan/obstacles.h"
#include "roads/plan/window.h"

/* In metres. */
static const double longest_deck = 130;
static const double shortest_bank = 8; /* Between two waters, for each to have its own deck. */
static const double longest_overlap = 42;
static const double easing = 14; /* Over which the line bends to a deck or a junction. */

static const double least_sine = 0.35; /* Of the angle between two roads. */

enum { MIN_DECK_SEGMENTS = 4, END_NODES = 2, FAIRING_ROUNDS = 12 };

typedef struct run {
    size_t first, last;
} run;

typedef bool obstacle_test(const cr_road_plan *plan, cr_vec2 at, double width);

/* The next nodes from `*from` on that pass the test, with any gaps of up to `gap` nodes. */
static bool next_run(const cr_road_plan *plan, const cr_road_line *line, obstacle_test *is_on,
                     size_t gap, size_t *from, run *found)
{
    bool is_found = false;
    for (; *from < line->nodes.count && (!is_found || *from <= found->last + gap + 1); ++*from) {
        if (is_on(plan, cr_line_nodes(line)[*from].at, line->source.width)) {
            *found = (run){is_found ? found->first : *from, *from};
            is_found = true;
        }
    }
    return is_found;
}

static bool is_inside(const cr_road_line *line, run part)
{
    return part.first >= END_NODES && part.last + END_NODES < line->nodes.count;
}

static void place(cr_road_node *node, cr_vec2 at)
{
    node->at = cr_road_node_at(at, 0).at;
}

/* Takes the kink out of the nodes on both sides of a deck. */
static void fair_approaches(const cr_road_plan *plan, cr_road_line *line, run deck)
{
    size_t reach = cr_plan_nodes_in(plan, easing);
    size_t first = CR_MAX(deck.first, reach + END_NODES) - reach;
    size_t last = CR_MIN(deck.last + reach, line->nodes.count - 1 - END_NODES);
    for (int round = 0; round < FAIRING_ROUNDS; round++) {
        for (size_t i = first; i <= last; i++) {
            cr_road_node *own = cr_line_nodes(line) + i;
            cr_vec2 near = cr_vec2_lerp(own[-1].at, own[1].at, 0.5);
            cr_vec2 far = cr_vec2_lerp(own[-2].at, own[2].at, 0.5);
            if (!cr_line_is_on_deck(line, i))
                place(own, cr_vec2_lerp(far, near, 4.0 / 3));
        }
    }
}

static void add_deck(const cr_road_plan *plan, cr_road_line *line, run deck,
                     cr_height_range *ranges)
{
    cr_road_node *nodes = line->nodes.items;
    double level = -DBL_MAX;
    for (size_t i = deck.first; i <= deck.last; i++) {
        double share = (double)(i - deck.first) / (double)(deck.last - deck.first);
        place(&nodes[i], cr_vec2_lerp(nodes[deck.first].at, nodes[deck.last].at, share));
        nodes[i].starts_deck = i < deck.last;
        size_t sample = cr_sample_at(plan->raster.heightmap, nodes[i].at.x, nodes[i].at.z);
        if (cr_is_by_water(plan, nodes[i].at, 0))
            level = CR_MAX(level, (double)plan->raster.water_level[sample]);
    }
    for (size_t i = deck.first; i <= deck.last; i++)
        ranges[i].least = level + CR_DECK_ABOVE_WATER;
    fair_approaches(plan, line, deck);
}

/* A line that only grazes the water has nothing to bridge. */
static bool has_water_under(const cr_road_plan *plan, const cr_road_line *line, run part)
{
    for (size_t i = part.first; i <= part.last; i++)
        if (cr_is_by_water(plan, cr_line_nodes(line)[i].at, 0))
            return true;
    return false;
}

void cr_bridge_line(const cr_road_plan *plan, cr_road_line *line, cr_height_range *ranges)
{
    if (!plan->raster.water || !plan->raster.water_level)
        return;
    size_t gap = CR_MAX(cr_plan_nodes_in(plan, shortest_bank), (size_t)MIN_DECK_SEGMENTS);
    run deck = {0};
    for (size_t from = 0; next_run(plan, line, cr_is_by_water, gap, &from, &deck);) {
        /* The abutments are the outermost nodes by the water that are not in it. */
        while (deck.first > 0 && cr_is_by_water(plan, cr_line_nodes(line)[deck.first].at, 0))
            deck.first--;
        while (deck.last + 1 < line->nodes.count &&
               (deck.last < deck.first + MIN_DECK_SEGMENTS ||
                cr_is_by_water(plan, cr_line_nodes(line)[deck.last].at, 0)))
            deck.last++;
        if (is_inside(line, deck) && has_water_under(plan, line, deck) &&
            !cr_line_is_on_deck(line, deck.first - 1) &&
            deck.last - deck.first <= cr_plan_nodes_in(plan, longest_deck))
            add_deck(plan, line, deck, ranges);
    }
}

/* The nearest two nodes of the line and the road. False if it overlaps several, or has a deck. */
static bool find_meeting(const cr_road_plan *plan, const cr_road_line *line, run overlap,
                         size_t *own, cr_node_ref *other)
{
    double least = DBL_MAX;
    for (size_t i = overlap.first; i <= overlap.last; i++) {
        cr_vec2 at = cr_line_nodes(line)[i].at;
        cr_collision_query query = cr_collisions_at(plan, at, line->source.width);
        for (cr_node_ref ref; cr_next_collision(&query, &ref);) {
            if (cr_line_is_on_deck(line, i) || (least < DBL_MAX && ref.slot != other->slot))
                return false;
            double distance = cr_vec2_distance(at, cr_plan_node(plan, ref)->at);
            if (distance < least) {
                least = distance;
                *own = i;
                *other = ref;
            }
        }
    }
    return least < plan->params.waypoint_spacing;
}

static bool is_clean_cut(const cr_road_plan *plan, const cr_road_line *line, size_t own,
                         cr_node_ref other)
{
    cr_polyline road = cr_line_polyline(cr_plan_line(plan, other.slot));
    cr_vec2 across = cr_vec2_perpendicular(cr_polyline_tangent(road, other.node));
    return cr_takes_junction(plan, other) &&
           fabs(cr_vec2_dot(across, cr_polyline_tangent(cr_line_polyline(line), own))) > least_sine;
}

void cr_cross_laid_roads(const cr_road_plan *plan, cr_road_line *line, cr_height_range *ranges)
{
    cr_road_node *nodes = line->nodes.items;
    size_t reach = cr_plan_nodes_in(plan, easing);
    run overlap = {0};
    for (size_t from = 0; next_run(plan, line, cr_is_by_road, END_NODES, &from, &overlap);) {
        size_t own = 0;
        cr_node_ref other = {0};
        if (!is_inside(line, overlap) ||
            overlap.last - overlap.first > cr_plan_nodes_in(plan, longest_overlap) ||
            !find_meeting(plan, line, overlap, &own, &other) ||
            !is_clean_cut(plan, line, own, other))
            continue;
        const cr_road_node *met = cr_plan_node(plan, other);
        cr_vec2 shift = cr_vec2_sub(met->at, nodes[own].at);
        size_t after = CR_MIN(own + reach, line->nodes.count - 1);
        for (size_t i = CR_MAX(own, reach + 1) - reach; i < after; i++)
            if (!cr_line_is_rigid(line, i))
                place(&nodes[i],
                      cr_vec2_step(nodes[i].at, shift,
                                   cr_smoothstep((double)reach, 0, fabs((double)i - (double)own))));
        nodes[own].at = met->at;
        ranges[own] = (cr_height_range){met->height, met->height};
        for (size_t i = overlap.first - 1; i <= overlap.last + 1; i++)
            nodes[i].is_crossing = true;
    }
}
