/* The curve is a cubic Bézier, which leaves the line along it, and arrives midway between the
 * straight way and the squarest. It starts as near the line's end as gives it a gentle turn. */
#include "roads/plan/approach.h"

#include "roads/plan/drafts.h"
#include "roads/plan/obstacles.h"
#include "roads/plan/window.h"

/* In metres. */
static const double longest_curve = 110;
static const double shortest_curve = 10;
static const double lane_overlap = 10; /* From a gate, within which the lane is not in the way. */
static const double gradient_step = 0.05;

/* Cosines, between the straight way and the direction at each end. */
static const double least_ahead = 0.8;
static const double least_facing = 0.2;

enum { CURVE_STEPS = 32, KEPT_NODES = 4, PROJECTIONS = 3 };

typedef struct anchor {
    cr_vec2 at;
    cr_vec2 inwards; /* Zero if there is nothing to join. */
} anchor;

static anchor gate_at(const cr_road_plan *plan, uint32_t village, cr_vec2 at)
{
    const craton_settlement *owner = &plan->features.villages[village];
    for (uint32_t i = 0; i < owner->gate_count; i++) {
        const craton_gate *gate = &plan->features.gates[owner->first_gate + i];
        if (cr_vec2_distance(cr_vec2_xz(gate->position), at) == 0)
            return (anchor){at, {-(double)gate->direction[0], -(double)gate->direction[1]}};
    }
    return (anchor){0};
}

static anchor edge_by(const cr_road_plan *plan, cr_line_end site, cr_vec2 at)
{
    anchor edge = {.at = at};
    for (int i = 0; i < PROJECTIONS; i++) {
        double gap = cr_gap_to_place(plan, site, edge.at);
        cr_vec2 east = {edge.at.x + gradient_step, edge.at.z};
        cr_vec2 south = {edge.at.x, edge.at.z + gradient_step};
        edge.inwards = cr_vec2_unit((cr_vec2){gap - cr_gap_to_place(plan, site, east),
                                              gap - cr_gap_to_place(plan, site, south)},
                                    (cr_vec2){0});
        edge.at = cr_vec2_step(edge.at, edge.inwards, gap);
    }
    return cr_rect_contains(cr_raster_bounds(&plan->raster), edge.at) ? edge : (anchor){0};
}

/* The side of a road that faces `from`, or an end that leads nowhere. */
static anchor junction_by(const cr_road_plan *plan, cr_vec2 at, cr_vec2 from)
{
    anchor nearest = {0};
    double least = DBL_MAX;
    cr_node_query query = cr_nodes_near(plan, at, CR_SNAP_REACH);
    for (cr_node_ref ref; cr_next_node(&query, &ref);) {
        const cr_road_line *other = cr_plan_line(plan, ref.slot);
        bool is_end = ref.node == 0 || ref.node + 1 == other->nodes.count;
        cr_vec2 place = cr_plan_node(plan, ref)->at;
        if (cr_vec2_distance(at, place) >= least ||
            !(is_end ? other->ends[ref.node > 0].kind == CR_END_FREE
                     : cr_takes_junction(plan, ref)))
            continue;
        least = cr_vec2_distance(at, place);
        cr_vec2 along = cr_polyline_tangent(cr_line_polyline(other), ref.node);
        cr_vec2 way = is_end ? along : cr_vec2_perpendicular(along);
        bool is_reversed = is_end ? ref.node > 0 : cr_vec2_dot(way, cr_vec2_sub(place, from)) < 0;
        nearest = (anchor){place, is_reversed ? (cr_vec2){-way.x, -way.z} : way};
    }
    return nearest;
}

static void trace_curve(cr_vec2 from, cr_vec2 ahead, anchor to, cr_vec2 curve[CURVE_STEPS + 1])
{
    double handle = cr_vec2_distance(from, to.at) / 3;
    cr_vec2 straight = cr_vec2_direction(from, to.at);
    cr_vec2 arrival = cr_vec2_unit(cr_vec2_step(straight, to.inwards, 1), straight);
    for (int i = 0; i <= CURVE_STEPS; i++) {
        cr_vec2 points[4] = {from, cr_vec2_step(from, ahead, handle),
                             cr_vec2_step(to.at, arrival, -handle), to.at};
        for (int left = 3; left > 0; left--)
            for (int k = 0; k < left; k++)
                points[k] = cr_vec2_lerp(points[k], points[k + 1], i / (double)CURVE_STEPS);
        curve[i] = points[0];
    }
}

static bool crosses_lane(const cr_raster *raster, const cr_vec2 curve[CURVE_STEPS + 1])
{
    for (int i = 0; i < CURVE_STEPS && raster->land_use; i++)
        if (cr_vec2_distance(curve[i], curve[CURVE_STEPS]) > lane_overlap &&
            raster->land_use[cr_sample_at(raster->heightmap, curve[i].x, curve[i].z)] >=
                CRATON_LAND_USE_LANE)
            return true;
    return false;
}

/* It replaces the line's nodes from the one at `start` on. */
static craton_status append_curve(const cr_road_plan *plan, cr_road_line *line, size_t start,
                                  const cr_vec2 curve[CURVE_STEPS + 1])
{
    cr_polyline whole = CR_POLYLINE(curve, CURVE_STEPS + 1);
    double length = cr_polyline_length(whole);
    size_t steps = cr_plan_nodes_in(plan, length);
    line->nodes.count = start;
    cr_road_node *nodes = cr_list_grow(&line->nodes, steps + 1, plan->error);
    if (!nodes)
        return CRATON_ERROR_MEMORY;
    cr_vec2 *even = cr_allocate(cr_plan_context(plan), steps + 1, sizeof *even, plan->error);
    if (!even)
        return CRATON_ERROR_MEMORY;
    cr_polyline_resample(whole, length, steps, 2, even);
    for (size_t i = 0; i <= steps; i++)
        nodes[i] = cr_road_node_at(i < steps ? even[i] : curve[CURVE_STEPS], 0);
    cr_free(even);
    return CRATON_OK;
}

static craton_status lead_on(const cr_road_plan *plan, cr_road_line *line, cr_vec2 at,
                             cr_line_end to)
{
    const cr_road_node *nodes = line->nodes.items;
    anchor goal = to.kind == CR_END_VILLAGE ? gate_at(plan, to.place, at)
                  : to.kind == CR_END_SITE  ? edge_by(plan, to, at)
                                            : junction_by(plan, at, cr_line_end_node(line, 1)->at);
    for (size_t i = line->nodes.count - 1; i + 1 >= KEPT_NODES && 2 * i >= line->nodes.count; i--) {
        cr_vec2 ahead = cr_vec2_direction(nodes[i - 1].at, nodes[i].at);
        cr_vec2 straight = cr_vec2_direction(nodes[i].at, goal.at);
        double gap = cr_vec2_distance(nodes[i].at, goal.at);
        if (gap > longest_curve)
            break;
        if (gap < shortest_curve || cr_vec2_dot(straight, ahead) < least_ahead ||
            cr_vec2_dot(straight, goal.inwards) < least_facing)
            continue;
        cr_vec2 curve[CURVE_STEPS + 1];
        trace_curve(nodes[i].at, ahead, goal, curve);
        if (crosses_lane(&plan->raster, curve))
            break;
        line->ends[1] = to;
        return append_curve(plan, line, i, curve);
    }
    return CRATON_OK;
}

craton_status cr_add_approach(const cr_road_plan *plan, cr_road_line *line, int end, cr_vec2 at,
                              cr_line_end to)
{
    if (to.kind == CR_END_FREE || line->nodes.count < KEPT_NODES)
        return CRATON_OK;
    if (end == 0)
        cr_line_reverse(line);
    CR_TRY(lead_on(plan, line, at, to));
    if (end == 0)
        cr_line_reverse(line);
    return CRATON_OK;
}
