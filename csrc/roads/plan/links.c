#include "roads/plan/links.h"

#include "roads/plan/detour.h"
#include "roads/plan/line_ends.h"

/* In metres. */
static const double beside_reach = 70;
static const double first_reach = 160;
static const double longest_overshoot = 120; /* Of a loose end, past a junction that it can use. */
static const double lost_junction_gap = 15;

static const double reach_growth = 2.7;

enum { MAX_PASSES = 8 };

/* A place that finds no way out among so many villages is hemmed in. A wider search would flood the
 * whole map for each such place. */
enum { CROWD = 8 };

static bool is_among_crowd(const cr_road_plan *plan, cr_vec2 at, double reach)
{
    size_t count = 0;
    for (size_t i = 0; i < plan->features.village_count && count < CROWD; i++)
        count += cr_vec2_distance(at, cr_vec2_xz(plan->features.villages[i].position)) < reach;
    return count == CROWD;
}

/* Looks ever farther from an end, up to `to.reach`. */
static craton_status seek(const cr_road_plan *plan, cr_road_line *line, int end, cr_line_end to,
                          cr_link_outcome *outcome)
{
    cr_rect bounds = cr_raster_bounds(&plan->raster);
    double limit = CR_MIN(to.reach, cr_norm(cr_rect_width(bounds), cr_rect_depth(bounds)));
    cr_vec2 at = cr_line_end_node(line, end)->at;
    to.kind = CR_END_JUNCTION;
    to.reach = first_reach * plan->params.grid_step / 10;
    if (line->nodes.count == 1)
        to.reach += cr_line_end_disc(plan, line, 0).radius;
    for (;;) {
        to.reach = CR_MIN(to.reach, limit);
        cr_detour detour = {.is_brief = true};
        CR_TRY(cr_extend_line(plan, line, end, at, to, &detour));
        *outcome = detour.is_found   ? CR_LINK_BUILT
                   : detour.has_land ? CR_LINK_FAILED
                                     : CR_LINK_NEEDLESS;
        if (detour.is_found || to.reach >= limit ||
            (detour.has_land && is_among_crowd(plan, at, to.reach)))
            return CRATON_OK;
        to.reach *= reach_growth;
    }
}

craton_status cr_link_place(cr_road_plan *plan, cr_line_end place, cr_line_end to, uint64_t id,
                            cr_link_outcome *outcome)
{
    cr_road_source source = {
        id, plan->params.width, plan->params.max_grade, CR_NO_INDEX, CR_NO_INDEX, NULL, 0};
    cr_road_line line = cr_line_begin(cr_plan_context(plan), source);
    line.ends[0] = place;
    to.reach = DBL_MAX;
    craton_status status =
        cr_line_add_placeholder(&line, cr_line_end_disc(plan, &line, 0).center, plan->error);
    if (status == CRATON_OK)
        status = seek(plan, &line, 1, to, outcome);
    if (status == CRATON_OK && *outcome == CR_LINK_BUILT)
        status = cr_plan_lay(plan, &line);
    cr_list_release(&line.nodes);
    return status;
}

/* Cuts a lifted line back to the first junction within `most` nodes of an end, if it has one. */
static bool cut_to_junction(const cr_road_plan *plan, cr_road_line *line, int end, size_t most)
{
    size_t count = line->nodes.count;
    for (size_t n = 0; n < most && n + 1 < count; n++) {
        cr_node_ref other;
        if (cr_plan_find_shared(plan, cr_line_nodes(line)[end ? count - 1 - n : n].at, line->slot,
                                &other)) {
            cr_line_trim(line, end, n);
            line->ends[end] = CR_JUNCTION_END;
            return true;
        }
    }
    return false;
}

static craton_status tie_end(const cr_road_plan *plan, cr_road_line *line, int end)
{
    bool is_drawn = line->source.drawn != CR_NO_INDEX;
    cr_line_end far = {.filter = CR_JOIN_OTHER, .reach = DBL_MAX};
    if (line->ends[end].kind == CR_END_LOOSE)
        far.reach = line->ends[end].reach;
    if (cut_to_junction(plan, line, end,
                        cr_plan_nodes_in(plan, is_drawn ? lost_junction_gap : longest_overshoot)))
        return CRATON_OK;
    line->ends[end] = (cr_line_end){.kind = CR_END_FREE};
    cr_link_outcome outcome;
    cr_line_end near = {.filter = CR_JOIN_ROAD, .reach = beside_reach};
    CR_TRY(seek(plan, line, end, near, &outcome));
    if (outcome != CR_LINK_BUILT && !is_drawn)
        CR_TRY(seek(plan, line, end, far, &outcome));
    if (outcome != CR_LINK_BUILT && !is_drawn && !cut_to_junction(plan, line, end, SIZE_MAX))
        line->nodes.count = 0;
    return CRATON_OK;
}

static bool is_loose(const cr_road_plan *plan, const cr_road_line *line, int end)
{
    cr_node_ref other;
    cr_end_kind kind = line->ends[end].kind;
    return line->nodes.count > 0 &&
           (kind == CR_END_LOOSE ||
            (kind == CR_END_JUNCTION &&
             !cr_plan_find_shared(plan, cr_line_end_node(line, end)->at, line->slot, &other)));
}

/* Tying one end may take the road from under another. */
craton_status cr_tie_loose_ends(cr_road_plan *plan)
{
    bool has_changed = true;
    for (int pass = 0; pass < MAX_PASSES && has_changed; pass++) {
        has_changed = false;
        for (size_t i = 0; i < 2 * plan->lines.count; i++) {
            if (!is_loose(plan, cr_plan_line(plan, i / 2), (int)(i % 2)))
                continue;
            has_changed = true;
            cr_road_line line = cr_plan_lift(plan, i / 2);
            craton_status status = tie_end(plan, &line, (int)(i % 2));
            if (status == CRATON_OK)
                status = cr_plan_lay(plan, &line);
            cr_list_release(&line.nodes);
            CR_TRY(status);
        }
    }
    return CRATON_OK;
}
