/* The first step for drawn roads, which lets the others see where they will go. */
#include "roads/plan/drafts.h"

#include "roads/ground_limits.h"
#include "roads/plan/drawn_line.h"
#include "roads/plan/fitting.h"
#include "roads/plan/mending.h"
#include "roads/plan/obstacles.h"

/* In metres. */
static const double village_reach = 30; /* Beyond its radius, within which an end joins it. */
static const double beside_reach = 24;
static const double least_leg = 15;
static const double probe_spacing = 1;

static const double max_probes = 500;
static const double beside_cosine = 0.8;
static const double same_job_detour = 1.5;
static const double least_round_trip = 300; /* Metres, for a road that returns to its place. */

cr_drawn_roads cr_drawn_roads_begin(craton_context *context)
{
    return (cr_drawn_roads){CR_LIST(context, cr_drawn_road), CR_LIST(context, cr_draft),
                            cr_occupancy_begin(context), CR_LIST(context, uint32_t)};
}

void cr_drawn_roads_release(cr_drawn_roads *drawn)
{
    for (size_t i = 0; i < drawn->roads.count; i++)
        cr_list_release(&((cr_drawn_road *)drawn->roads.items)[i].corners);
    for (size_t i = 0; i < drawn->parts.count; i++)
        cr_list_release(&((cr_draft *)drawn->parts.items)[i].line.nodes);
    cr_list_release(&drawn->roads);
    cr_list_release(&drawn->parts);
    cr_occupancy_release(&drawn->nodes);
    cr_list_release(&drawn->node_parts);
}

bool cr_is_dry_between(const cr_road_plan *plan, cr_vec2 from, cr_vec2 to)
{
    int count = (int)CR_MIN(cr_vec2_distance(from, to) / probe_spacing, max_probes) + 1;
    for (int i = 1; i < count; i++) {
        cr_vec2 at = cr_vec2_lerp(from, to, (double)i / count);
        if (cr_road_is_wet(&plan->raster, cr_sample_at(plan->raster.heightmap, at.x, at.z)))
            return false;
    }
    return true;
}

static void offer_place(const cr_road_plan *plan, cr_draft_end *end, cr_line_end place,
                        double reach)
{
    double gap = cr_gap_to_place(plan, place, end->at);
    if (gap < end->gap && gap < reach) {
        end->to = place;
        end->gap = gap;
    }
}

/* An end on its outskirts must be on its side of any water. */
static bool is_by_village(const cr_road_plan *plan, uint32_t village, cr_vec2 at)
{
    const cr_shape2 *disc = (const cr_shape2 *)plan->villages.shapes.items + village;
    double distance = cr_vec2_distance(at, disc->center);
    return distance < disc->radius / 2 ||
           (distance < disc->radius + village_reach &&
            cr_is_dry_between(plan, at, cr_nearest_gate(plan, village, at)));
}

static cr_draft_end find_place(const cr_road_plan *plan, cr_vec2 at, cr_line_end given)
{
    cr_draft_end end = {at, given, given.kind == CR_END_FREE ? DBL_MAX : -DBL_MAX, true,
                        CR_NO_INDEX};
    cr_spatial_query query = cr_occupancy_query(&plan->villages, cr_rect_around(at, village_reach));
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);)
        if (is_by_village(plan, i, at))
            offer_place(plan, &end, (cr_line_end){.kind = CR_END_VILLAGE, .place = i}, DBL_MAX);
    query = cr_occupancy_query(&plan->obstacles, cr_rect_around(at, CR_SNAP_REACH));
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);) {
        const cr_footprint *site = cr_plan_obstacle_site(plan, i);
        uint32_t index = site ? (uint32_t)(site - (const cr_footprint *)plan->sites.items) : 0;
        if (site)
            offer_place(plan, &end, (cr_line_end){.kind = CR_END_SITE, .place = index},
                        CR_SNAP_REACH);
    }
    return end;
}

/* A short road with both ends by one place leaves it by the nearer. */
static void find_places(const cr_road_plan *plan, const cr_drawn_road *road, cr_draft_end ends[2])
{
    cr_polyline corners = CR_POLYLINE((const cr_vec2 *)road->corners.items, road->corners.count);
    for (int end = 0; end < 2; end++)
        ends[end] = find_place(plan, cr_polyline_point(corners, end ? corners.count - 1 : 0),
                               road->ends[end]);
    cr_draft_end *farther = &ends[ends[1].gap >= ends[0].gap];
    if (cr_end_member(plan, ends[0].to) == cr_end_member(plan, ends[1].to) &&
        cr_polyline_length(corners) < least_round_trip && farther->gap > -DBL_MAX) {
        farther->to = (cr_line_end){.kind = CR_END_FREE};
        farther->gap = DBL_MAX;
    }
}

/* It passes over a corner at which no road can be. */
static craton_status route_past_corners(const cr_road_plan *plan, const cr_drawn_road *road,
                                        cr_draft *draft)
{
    const cr_vec2 *corners = road->corners.items;
    size_t last = road->corners.count - 1;
    cr_road_line *line = &draft->line;
    CR_TRY(cr_line_add_placeholder(line, corners[0], plan->error));
    for (size_t i = 1; i < last; i++) {
        cr_vec2 before = cr_line_end_node(line, 1)->at;
        cr_vec2 in = cr_vec2_direction(before, corners[i]);
        cr_vec2 out = cr_vec2_direction(corners[i], corners[i + 1]);
        cr_vec2 way = cr_vec2_unit(cr_vec2_step(in, out, 1), cr_vec2_perpendicular(in));
        if (cr_vec2_distance(before, corners[i]) > least_leg &&
            !cr_is_way_blocked(plan, corners[i], least_leg))
            CR_TRY(cr_line_add_via(plan, line, corners[i], way));
    }
    CR_TRY(cr_line_add_placeholder(line, corners[last], plan->error));
    line->ends[0] = draft->ends[0].to;
    line->ends[1] = draft->ends[1].to;
    CR_TRY(cr_route_placeholders(plan, line, &draft->is_routed));
    if (!draft->is_routed) {
        line->nodes.count = 0;
        line->ends[0] = line->ends[1] = (cr_line_end){.kind = CR_END_FREE};
    }
    return CRATON_OK;
}

/* Notes where the next part is likely to run. `copy` starts with no nodes. */
static craton_status index_part(const cr_road_plan *plan, cr_drawn_roads *drawn,
                                const cr_draft *draft, cr_road_line *copy)
{
    uint32_t part = (uint32_t)drawn->parts.count;
    CR_TRY(cr_list_append(&copy->nodes, draft->line.nodes.items, draft->line.nodes.count,
                          plan->error));
    if (!draft->is_routed) {
        CR_TRY(cr_fit_line(plan, copy));
        CR_TRY(cr_mend_long_runs(plan, copy));
    }
    cr_polyline nodes = cr_line_polyline(copy);
    bool is_long = cr_polyline_length(nodes) > CR_SHORTEST_RIVAL;
    for (size_t i = 0; i < nodes.count; i++) {
        cr_shape2 point = cr_disc_at(cr_polyline_point(nodes, i), 0);
        point.facing = is_long ? cr_polyline_tangent(nodes, i) : (cr_vec2){0};
        CR_TRY(cr_list_append(&drawn->node_parts, &part, 1, plan->error));
        CR_TRY(cr_occupancy_add(&drawn->nodes, point, plan->error));
    }
    return cr_job_advance(plan->job, 0, plan->error);
}

/* It takes the draft's nodes. */
static craton_status add_part(const cr_road_plan *plan, cr_drawn_roads *drawn, cr_draft *draft)
{
    cr_road_line copy = cr_line_begin(cr_plan_context(plan), draft->line.source);
    craton_status status = index_part(plan, drawn, draft, &copy);
    cr_list_release(&copy.nodes);
    CR_TRY(status);
    CR_TRY(cr_list_append(&drawn->parts, draft, 1, plan->error));
    draft->line.nodes = copy.nodes;
    return CRATON_OK;
}

static craton_status add_parts(const cr_road_plan *plan, cr_drawn_roads *drawn, cr_draft *draft)
{
    while (!draft->is_routed) {
        cr_loop loop;
        CR_TRY(cr_find_loop(plan, cr_line_polyline(&draft->line), draft->line.source.width, &loop));
        if (!loop.is_found)
            break;
        size_t count = (loop.first + loop.last) / 2;
        cr_draft head = *draft;
        cr_vec2 at = cr_line_nodes(&draft->line)[count - 1].at;
        head.ends[1] = draft->ends[0] = (cr_draft_end){at, .gap = DBL_MAX, .slot = CR_NO_INDEX};
        craton_status status =
            cr_line_split(&draft->line, count, head.ends[1].to, &head.line, plan->error);
        if (status == CRATON_OK)
            status = add_part(plan, drawn, &head);
        cr_list_release(&head.line.nodes);
        CR_TRY(status);
    }
    return add_part(plan, drawn, draft);
}

/* With no way between its places, a road is built along the straight line for as far as it can. */
static craton_status draft_road(const cr_road_plan *plan, cr_drawn_roads *drawn,
                                const cr_drawn_road *road, cr_draft *draft)
{
    find_places(plan, road, draft->ends);
    if (road->is_routed)
        CR_TRY(route_past_corners(plan, road, draft));
    cr_polyline corners = CR_POLYLINE((const cr_vec2 *)road->corners.items, road->corners.count);
    if (!draft->is_routed)
        CR_TRY(cr_round_line(plan, corners, &draft->line));
    return draft->line.nodes.count > 1 ? add_parts(plan, drawn, draft) : CRATON_OK;
}

craton_status cr_draft_drawn_roads(const cr_road_plan *plan, cr_drawn_roads *drawn)
{
    for (size_t i = 0; i < drawn->roads.count; i++) {
        const cr_drawn_road *road = (const cr_drawn_road *)drawn->roads.items + i;
        cr_draft draft = {.line = cr_line_begin(cr_plan_context(plan), road->source)};
        craton_status status = draft_road(plan, drawn, road, &draft);
        cr_list_release(&draft.line.nodes);
        CR_TRY(status);
    }
    return CRATON_OK;
}

bool cr_is_beside_draft(const cr_drawn_roads *drawn, cr_vec2 at, cr_vec2 direction)
{
    const cr_shape2 *points = drawn->nodes.shapes.items;
    cr_spatial_query query = cr_occupancy_query(&drawn->nodes, cr_rect_around(at, beside_reach));
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);) {
        cr_vec2 offset = cr_shape2_to_local(&points[i], at);
        if (fabs(offset.x) < beside_reach && fabs(offset.z) < beside_reach / 4 &&
            fabs(cr_vec2_dot(points[i].facing, direction)) > beside_cosine)
            return true;
    }
    return false;
}

static bool is_same_village(cr_line_end a, cr_line_end b)
{
    return a.kind == CR_END_VILLAGE && b.kind == CR_END_VILLAGE && a.place == b.place;
}

bool cr_is_job_taken(const cr_drawn_roads *drawn, const cr_line_end ends[2], double length)
{
    const cr_draft *parts = drawn->parts.items;
    for (size_t i = 0; i < 2 * drawn->parts.count; i++) {
        const cr_draft *draft = &parts[i / 2];
        if (is_same_village(draft->ends[0].to, ends[i % 2]) &&
            is_same_village(draft->ends[1].to, ends[!(i % 2)]) &&
            cr_polyline_length(cr_line_polyline(&draft->line)) < same_job_detour * length)
            return true;
    }
    return false;
}
