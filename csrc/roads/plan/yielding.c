#include "roads/plan/yielding.h"

#include "roads/plan/obstacles.h"

/* Metres of a held road that go on either side of the place, to leave room for its junctions. */
static const double setback = 30;

static craton_status cut_out(cr_road_plan *plan, cr_node_ref ref)
{
    const cr_line_end loose = {.kind = CR_END_LOOSE, .reach = DBL_MAX};
    size_t reach = cr_plan_nodes_in(plan, setback);
    cr_road_line line = cr_plan_lift(plan, ref.slot);
    size_t kept = line.nodes.count - CR_MIN(ref.node + reach, line.nodes.count);
    cr_road_line head;
    craton_status status =
        cr_line_split(&line, CR_MAX((size_t)ref.node, reach) - reach, loose, &head, plan->error);
    cr_line_trim(&line, 0, line.nodes.count - CR_MIN(kept, line.nodes.count));
    if (status == CRATON_OK)
        status = cr_plan_lay(plan, &head);
    if (status == CRATON_OK)
        status = cr_plan_lay(plan, &line);
    cr_list_release(&head.nodes);
    cr_list_release(&line.nodes);
    return status;
}

/* The earliest, so that the order of the index does not matter. */
static bool find_held_in_way(const cr_road_plan *plan, cr_vec2 at, double width, cr_node_ref *found)
{
    *found = (cr_node_ref){.slot = CR_NO_INDEX};
    cr_collision_query query = cr_collisions_at(plan, at, width);
    for (cr_node_ref ref; cr_next_collision(&query, &ref);)
        if (cr_plan_line(plan, ref.slot)->source.held != CR_NO_INDEX &&
            (ref.slot < found->slot || (ref.slot == found->slot && ref.node < found->node)))
            *found = ref;
    return found->slot != CR_NO_INDEX;
}

craton_status cr_clear_way_for(cr_road_plan *plan, const cr_road_line *line, bool *has_cut)
{
    const cr_road_node *nodes = line->nodes.items;
    size_t first = 0;
    size_t after = line->nodes.count;
    while (first < after && nodes[first].is_blocked)
        first++;
    while (first < after && nodes[after - 1].is_blocked)
        after--;
    *has_cut = false;
    for (size_t i = first; i < after; i++) {
        cr_node_ref ref;
        while (nodes[i].is_blocked &&
               find_held_in_way(plan, nodes[i].at, line->source.width, &ref)) {
            CR_TRY(cut_out(plan, ref));
            *has_cut = true;
        }
    }
    return CRATON_OK;
}

/* The drawn road that a line's node is on, or CR_NO_INDEX. */
static uint32_t drawn_road_at(const cr_road_plan *plan, const cr_road_line *line, int end)
{
    cr_node_ref other;
    return line->ends[end].kind == CR_END_JUNCTION &&
                   cr_plan_find_shared(plan, cr_line_end_node(line, end)->at, line->slot, &other)
               ? cr_plan_line(plan, other.slot)->source.drawn
               : CR_NO_INDEX;
}

static bool is_bypass(const cr_road_plan *plan, const cr_road_line *line)
{
    if (line->nodes.count == 0 || line->source.held == CR_NO_INDEX ||
        drawn_road_at(plan, line, 0) == CR_NO_INDEX ||
        drawn_road_at(plan, line, 0) != drawn_road_at(plan, line, 1))
        return false;
    cr_node_ref other;
    for (size_t i = 1; i + 1 < line->nodes.count; i++)
        if (cr_plan_find_shared(plan, cr_line_nodes(line)[i].at, line->slot, &other))
            return false;
    return true;
}

void cr_drop_bypasses(cr_road_plan *plan)
{
    for (size_t slot = 0; slot < plan->lines.count; slot++) {
        if (is_bypass(plan, cr_plan_line(plan, slot))) {
            cr_road_line dropped = cr_plan_lift(plan, slot);
            cr_list_release(&dropped.nodes);
        }
    }
}
