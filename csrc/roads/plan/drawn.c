/* A draft is first cut back from whatever its ends will join, and led there by a curve. It is then
 * fitted to the ground and mended. A short search leads on any end that no curve could. */
#include "roads/plan/drawn.h"

#include "roads/plan/approach.h"
#include "roads/plan/detour.h"
#include "roads/plan/drafts.h"
#include "roads/plan/fitting.h"
#include "roads/plan/line_ends.h"
#include "roads/plan/mending.h"
#include "roads/plan/obstacles.h"
#include "roads/plan/yielding.h"

/* In metres. */
static const double approach = 15; /* Of a draft, by what it joins, that is searched for. */
static const double on_target = 0.1;
static const double gate_advantage = 3;  /* Over a road that ends there. */
static const double farthest_join = 400; /* From the last piece of a road that was cut. */

enum { MAX_REFITS = 2 };

/* What one end of a draft is to join. */
typedef struct target {
    cr_vec2 at;
    cr_line_end to;
    bool is_later; /* It is a road that is not laid yet. */
} target;

static double gap_to_laid_road(const cr_road_plan *plan, cr_vec2 at)
{
    double least = DBL_MAX;
    cr_node_query query = cr_nodes_near(plan, at, CR_SNAP_REACH);
    for (cr_node_ref ref; cr_next_node(&query, &ref);) {
        cr_vec2 other = cr_plan_node(plan, ref)->at;
        if (cr_vec2_distance(at, other) < least && cr_is_dry_between(plan, at, other))
            least = cr_vec2_distance(at, other);
    }
    return least;
}

/* One that ends here too does not count, since that will join this. */
static double gap_to_later_draft(const cr_road_plan *plan, const cr_drawn_roads *drawn,
                                 uint32_t part, cr_vec2 at)
{
    const cr_shape2 *points = drawn->nodes.shapes.items;
    double least = DBL_MAX;
    cr_spatial_query query = cr_occupancy_query(&drawn->nodes, cr_rect_around(at, CR_SNAP_REACH));
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);) {
        uint32_t other = ((const uint32_t *)drawn->node_parts.items)[i];
        const cr_draft_end *ends = ((const cr_draft *)drawn->parts.items)[other].ends;
        double gap = cr_vec2_distance(at, points[i].center);
        if (other > part && gap < CR_MIN(least, CR_SNAP_REACH) &&
            cr_vec2_distance(at, ends[0].at) > CR_SNAP_REACH &&
            cr_vec2_distance(at, ends[1].at) > CR_SNAP_REACH &&
            cr_is_dry_between(plan, at, points[i].center))
            least = gap;
    }
    return least;
}

static target choose_target(const cr_road_plan *plan, const cr_drawn_roads *drawn, uint32_t part,
                            const cr_draft_end *end)
{
    double laid = gap_to_laid_road(plan, end->at);
    double later = gap_to_later_draft(plan, drawn, part, end->at);
    double gap = CR_MIN(laid, later);
    if (gap < DBL_MAX && gap + gate_advantage < end->gap)
        return (target){end->at, CR_JUNCTION_END, laid == DBL_MAX};
    return (target){end->at, end->to, false};
}

static cr_vec2 from_end(const cr_road_line *line, int end, size_t count)
{
    return cr_line_nodes(line)[end ? line->nodes.count - 1 - count : count].at;
}

/* How many nodes lie in a village. A line that comes by a gate keeps all that is beyond it. */
static size_t count_in_village(const cr_road_plan *plan, const cr_road_line *line, int end,
                               target *goal)
{
    const cr_shape2 *disc = (const cr_shape2 *)plan->villages.shapes.items + goal->to.place;
    double least = approach;
    size_t by_gate = SIZE_MAX;
    size_t count = 0;
    for (; count + 1 < line->nodes.count; count++) {
        cr_vec2 at = from_end(line, end, count);
        double gap = cr_gap_to_place(plan, goal->to, at);
        by_gate = gap < least ? count : by_gate;
        least = CR_MIN(least, gap);
        if (cr_vec2_distance(at, disc->center) > disc->radius ||
            (by_gate != SIZE_MAX && gap > approach))
            break;
    }
    count = CR_MIN(count, by_gate);
    goal->at = cr_nearest_gate(plan, goal->to.place, from_end(line, end, count));
    return count;
}

/* One that is drawn to a gate itself, or to a site's very edge, needs no other approach. */
static bool is_on_target(const cr_road_plan *plan, cr_vec2 at, cr_line_end to)
{
    return cr_end_member(plan, to) != CR_NO_INDEX &&
           fabs(cr_gap_to_place(plan, to, at)) < on_target;
}

static void cut_back(const cr_road_plan *plan, cr_road_line *line, int end, target *goal)
{
    size_t count = 0;
    if (goal->to.kind == CR_END_FREE || line->ends[end].kind == goal->to.kind ||
        line->nodes.count == 0)
        return;
    cr_road_node *last = cr_line_end_node(line, end);
    if (is_on_target(plan, last->at, goal->to)) {
        if (goal->to.kind == CR_END_VILLAGE)
            last->at = cr_nearest_gate(plan, goal->to.place, last->at);
        line->ends[end] = goal->to;
        return;
    }
    if (goal->to.kind == CR_END_VILLAGE)
        count = count_in_village(plan, line, end, goal);
    for (; goal->to.kind == CR_END_SITE && count < line->nodes.count &&
           cr_gap_to_place(plan, goal->to, from_end(line, end, count)) < 0;
         count++)
        goal->at = from_end(line, end, count);
    cr_line_trim(line, end, count + cr_plan_nodes_in(plan, approach));
    line->ends[end] = (cr_line_end){.kind = CR_END_FREE};
}

static craton_status join_end(cr_road_plan *plan, cr_drawn_roads *drawn, uint32_t slot, int end,
                              target goal, bool is_outer)
{
    const cr_road_line *laid = cr_plan_line(plan, slot);
    if (goal.to.kind == CR_END_FREE || laid->ends[end].kind != CR_END_FREE)
        return CRATON_OK;
    cr_drawn_road *road = (cr_drawn_road *)drawn->roads.items + laid->source.drawn;
    cr_vec2 at = cr_line_end_node(laid, end)->at;
    double gap = cr_vec2_distance(at, goal.at);
    cr_detour detour = {.follows = true};
    cr_road_line line = cr_plan_lift(plan, slot);
    craton_status status = CRATON_OK;
    if (gap < farthest_join || road->ends[end].kind != CR_END_FREE)
        status = cr_extend_line(plan, &line, end, goal.at, goal.to, &detour);
    if (status == CRATON_OK)
        status = cr_plan_lay(plan, &line);
    cr_list_release(&line.nodes);
    if (!detour.is_found && is_outer) {
        road->unmet_ends[end] = at;
        road->end_gaps[end] = CR_MAX(gap, 1);
    }
    return status;
}

/* For a road of which cutting back left too little to lay. */
static craton_status lay_short(cr_road_plan *plan, cr_road_line *line, const target goals[2])
{
    line->nodes.count = 0;
    line->slot = CR_NO_INDEX;
    for (int end = 0; end < 2; end++) {
        line->ends[end] = goals[end].is_later ? (cr_line_end){.kind = CR_END_FREE} : goals[end].to;
        CR_TRY(cr_line_add_placeholder(line, goals[end].at, plan->error));
    }
    cr_detour detour = {.last = 1, .follows = true, .is_brief = true};
    CR_TRY(cr_find_detour(plan, line, &detour));
    return detour.is_found ? cr_plan_lay(plan, line) : CRATON_OK;
}

/* `drawn` keeps the nodes as they were, to be fitted again if other roads have given way. */
static craton_status fit_with_right_of_way(cr_road_plan *plan, cr_road_line *line, cr_list *drawn)
{
    CR_TRY(cr_list_append(drawn, line->nodes.items, line->nodes.count, plan->error));
    CR_TRY(cr_fit_line(plan, line));
    bool has_cut = cr_polyline_length(cr_line_polyline(line)) > CR_SHORTEST_RIVAL;
    for (int i = 0; i < MAX_REFITS && has_cut; i++) {
        CR_TRY(cr_clear_way_for(plan, line, &has_cut));
        if (has_cut) {
            memcpy(line->nodes.items, drawn->items, drawn->count * sizeof(cr_road_node));
            CR_TRY(cr_fit_line(plan, line));
        }
    }
    return CRATON_OK;
}

static craton_status fit_draft(cr_road_plan *plan, cr_draft *draft, const target goals[2])
{
    if (draft->is_routed) {
        cr_mark_collisions(plan, &draft->line);
        return CRATON_OK;
    }
    for (int end = 0; end < 2; end++)
        if (!goals[end].is_later && draft->line.ends[end].kind == CR_END_FREE)
            CR_TRY(cr_add_approach(plan, &draft->line, end, goals[end].at, goals[end].to));
    cr_list drawn = CR_LIST(cr_plan_context(plan), cr_road_node);
    craton_status status = fit_with_right_of_way(plan, &draft->line, &drawn);
    cr_list_release(&drawn);
    return status;
}

static craton_status lay_part(cr_road_plan *plan, cr_drawn_roads *drawn, uint32_t part)
{
    cr_draft *draft = (cr_draft *)drawn->parts.items + part;
    target goals[2];
    for (int end = 0; end < 2; end++) {
        goals[end] = choose_target(plan, drawn, part, &draft->ends[end]);
        cut_back(plan, &draft->line, end, &goals[end]);
    }
    CR_TRY(fit_draft(plan, draft, goals));
    uint32_t first = (uint32_t)plan->lines.count;
    CR_TRY(cr_mend_and_lay(plan, &draft->line));
    if (plan->lines.count == first)
        return goals[0].to.kind == CR_END_FREE && goals[1].to.kind == CR_END_FREE
                   ? CRATON_OK
                   : lay_short(plan, &draft->line, goals);

    const uint32_t slots[2] = {first, (uint32_t)plan->lines.count - 1};
    for (int end = 0; end < 2; end++) {
        if (goals[end].is_later)
            draft->ends[end].slot = slots[end];
        else if (cr_plan_line(plan, slots[end])->nodes.count > 0)
            CR_TRY(join_end(plan, drawn, slots[end], end, goals[end], draft->ends[end].is_outer));
    }
    return CRATON_OK;
}

craton_status cr_lay_drawn_roads(cr_road_plan *plan, cr_drawn_roads *drawn)
{
    for (uint32_t i = 0; i < drawn->parts.count; i++)
        CR_TRY(lay_part(plan, drawn, i));
    for (size_t i = 0; i < 2 * drawn->parts.count; i++) {
        const cr_draft_end *end = &((const cr_draft *)drawn->parts.items)[i / 2].ends[i % 2];
        if (end->slot != CR_NO_INDEX && cr_plan_line(plan, end->slot)->nodes.count > 0)
            CR_TRY(join_end(plan, drawn, end->slot, (int)(i % 2),
                            (target){end->at, CR_JUNCTION_END, false}, end->is_outer));
    }
    return CRATON_OK;
}
