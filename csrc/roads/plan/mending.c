#include "roads/plan/mending.h"

#include "roads/plan/detour.h"

/* In metres. */
static const double stub_depth = 1;   /* The most cut or fill at the end of a piece. */
static const double stub_setback = 4; /* From what stopped it. */
static const double shortest_piece = 20;
static const double long_run = 80;

static const double stub_grade = 0.7; /* A share of the limit. */

/* An end that leads nowhere stops short of what is in its way. */
static void trim_blocked_ends(cr_road_line *line)
{
    for (int end = 0; end < 2; end++) {
        if (line->ends[end].kind != CR_END_FREE && line->ends[end].kind != CR_END_LOOSE)
            continue;
        size_t count = 0;
        while (count < line->nodes.count &&
               cr_line_nodes(line)[end ? line->nodes.count - 1 - count : count].is_blocked)
            count++;
        cr_line_trim(line, end, count);
    }
}

/* Takes the road into a bad run from one `side`, for as long as it can lie on the ground. Gives how
 * many of the run's nodes that made good. */
static size_t build_stub(const cr_road_plan *plan, const cr_road_line *line, size_t first,
                         size_t last, int side)
{
    cr_road_node *nodes = line->nodes.items;
    size_t start = side ? last : first;
    bool has_road_behind = side ? last + 1 < line->nodes.count : first > 0;
    cr_road_node before = nodes[has_road_behind ? (side ? last + 1 : first - 1) : start];
    if (!has_road_behind)
        before.height = cr_plan_ground_at(plan, before.at);
    size_t count = 0;
    size_t on_ground = 0;
    for (double deepest = DBL_MAX; first + count <= last; count++) {
        cr_road_node *node = nodes + (side ? start - count : start + count);
        double rise = stub_grade * line->source.max_grade * cr_vec2_distance(before.at, node->at);
        double ground = cr_plan_ground_at(plan, node->at);
        double height = cr_clamp(ground, before.height - rise, before.height + rise);
        double depth = fabs(height - ground);
        if (node->is_blocked || node->starts_deck || depth > CR_MAX(deepest, 3 * stub_depth))
            break;
        deepest = CR_MIN(deepest, depth);
        on_ground = depth <= stub_depth ? count + 1 : on_ground;
        *node = before = cr_road_node_at(node->at, height);
    }
    return on_ground - CR_MIN(on_ground, cr_plan_nodes_in(plan, stub_setback));
}

static bool is_scrap(const cr_road_line *line)
{
    return line->nodes.count < 2 ||
           (line->ends[0].kind == CR_END_FREE && line->ends[1].kind == CR_END_FREE &&
            cr_polyline_length(cr_line_polyline(line)) < shortest_piece);
}

/* Lays what comes before a run that has no way, and leaves in `line` what comes after it. */
static craton_status cut_at(cr_road_plan *plan, cr_road_line *line, size_t first, size_t last)
{
    const cr_line_end free_end = {.kind = CR_END_FREE};
    bool has_head = first > 0 || line->ends[0].kind == CR_END_FREE || last + 1 == line->nodes.count;
    size_t before = has_head ? first + build_stub(plan, line, first, last, 0) : 0;
    cr_road_line head;
    craton_status status = cr_line_split(line, before, free_end, &head, plan->error);
    if (first == 0)
        head.ends[0] = free_end;
    if (status == CRATON_OK && !is_scrap(&head))
        status = cr_plan_lay(plan, &head);
    cr_list_release(&head.nodes);
    CR_TRY(status);

    size_t left = CR_MIN(last + 1 - before, line->nodes.count);
    if (left == line->nodes.count)
        line->ends[1] = free_end;
    if (left > 0)
        cr_line_trim(line, 0, left - build_stub(plan, line, 0, left - 1, 1));
    if (is_scrap(line))
        line->nodes.count = 0;
    return CRATON_OK;
}

/* False if there is none from `detour->last` on. */
static bool find_bad_run(const cr_road_line *line, cr_detour *detour)
{
    const cr_road_node *nodes = line->nodes.items;
    size_t at = detour->last;
    while (at < line->nodes.count && !nodes[at].is_bad)
        at++;
    if (at >= line->nodes.count || line->nodes.count < 2)
        return false;
    detour->first = at;
    while (at + 1 < line->nodes.count && nodes[at + 1].is_bad)
        at++;
    detour->last = at;
    return true;
}

craton_status cr_mend_and_lay(cr_road_plan *plan, cr_road_line *line)
{
    trim_blocked_ends(line);
    for (cr_detour detour = {.follows = true}; find_bad_run(line, &detour);) {
        CR_TRY(cr_find_detour(plan, line, &detour));
        if (detour.is_found)
            continue;
        CR_TRY(cut_at(plan, line, detour.first, detour.last));
        detour.last = 0;
    }
    return cr_plan_lay(plan, line);
}

craton_status cr_mend_long_runs(const cr_road_plan *plan, cr_road_line *line)
{
    trim_blocked_ends(line);
    for (cr_detour detour = {.follows = true}; find_bad_run(line, &detour); detour.last++)
        if (detour.last - detour.first >= cr_plan_nodes_in(plan, long_run))
            CR_TRY(cr_find_detour(plan, line, &detour));
    return CRATON_OK;
}

static craton_status route_runs(const cr_road_plan *plan, cr_road_line *line, bool follows,
                                bool *is_found)
{
    cr_detour detour = {.follows = follows, .is_found = true};
    while (detour.is_found && find_bad_run(line, &detour))
        CR_TRY(cr_find_detour(plan, line, &detour));
    *is_found = detour.is_found;
    return CRATON_OK;
}

craton_status cr_mend_whole(const cr_road_plan *plan, cr_road_line *line, bool *is_found)
{
    trim_blocked_ends(line);
    return route_runs(plan, line, true, is_found);
}

craton_status cr_route_placeholders(const cr_road_plan *plan, cr_road_line *line, bool *is_found)
{
    return route_runs(plan, line, false, is_found);
}

craton_status cr_line_add_via(const cr_road_plan *plan, cr_road_line *line, cr_vec2 at,
                              cr_vec2 direction)
{
    for (int i = -1; i <= 1; i++) {
        cr_vec2 own = cr_vec2_step(at, direction, i * plan->params.waypoint_spacing);
        cr_road_node node = cr_road_node_at(own, cr_plan_ground_at(plan, at));
        node.is_fixed = true;
        CR_TRY(cr_list_append(&line->nodes, &node, 1, plan->error));
    }
    return cr_line_add_placeholder(line, at, plan->error);
}
