#include "roads/plan/misses.h"

#include "roads/plan/line_ends.h"

/* Round a village or a site a road makes for a gate or an edge: within so many metres, and so many
 * more for each by which that is off its line. */
static const struct {
    double metres, per_metre;
} approach = {30, 1.5};

typedef struct measuring {
    const cr_road_plan *plan;
    cr_list built, wanted, tested; /* cr_vec2 */
    cr_shape2 places[2];
} measuring;

static craton_status list_wanted(measuring *work, const cr_drawn_road *road)
{
    const cr_vec2 *corners = road->corners.items;
    work->wanted.count = 0;
    for (size_t i = 0; i < road->corners.count; i++) {
        cr_vec2 next = corners[i + (i + 1 < road->corners.count)];
        size_t steps =
            road->is_routed ? 1 : cr_plan_nodes_in(work->plan, cr_vec2_distance(corners[i], next));
        for (size_t k = 0; k < steps; k++) {
            cr_vec2 at = cr_vec2_lerp(corners[i], next, (double)k / (double)steps);
            CR_TRY(cr_list_append(&work->wanted, &at, 1, work->plan->error));
        }
    }
    return CRATON_OK;
}

static craton_status measure(measuring *work, const cr_list *from, const cr_list *to, cr_miss *miss)
{
    work->tested.count = 0;
    for (size_t i = 0; i < from->count; i++) {
        cr_vec2 at = ((const cr_vec2 *)from->items)[i];
        if (cr_vec2_distance(at, work->places[0].center) >= work->places[0].radius &&
            cr_vec2_distance(at, work->places[1].center) >= work->places[1].radius)
            CR_TRY(cr_list_append(&work->tested, &at, 1, work->plan->error));
    }
    cr_measure_miss(work->tested.items, work->tested.count, to->items, to->count, miss);
    return CRATON_OK;
}

/* Only the approach to a village or a site is excused. */
static void note_end(measuring *work, const cr_road_line *line, int end)
{
    work->places[end] = (cr_shape2){0};
    if (cr_end_member(work->plan, line->ends[end]) == CR_NO_INDEX)
        return;
    work->places[end] = cr_line_end_disc(work->plan, line, end);
    cr_miss off = {0};
    cr_measure_miss(&cr_line_end_node(line, end)->at, 1, work->wanted.items, work->wanted.count,
                    &off);
    work->places[end].radius +=
        approach.metres + approach.per_metre * CR_MIN(off.metres, work->places[end].radius);
}

static void note_gap(const measuring *work, const cr_road_line *before, const cr_road_line *after,
                     cr_drawn_outcome *outcome)
{
    cr_vec2 from = cr_line_end_node(before, 1)->at;
    cr_vec2 to = cr_line_end_node(after, 0)->at;
    cr_node_ref other;
    if (cr_plan_find_shared(work->plan, to, after->slot, &other))
        return;
    outcome->gaps++;
    if (cr_vec2_distance(from, to) > outcome->gap.metres)
        outcome->gap = (cr_miss){cr_vec2_distance(from, to), cr_vec2_lerp(from, to, 0.5)};
}

/* `pieces` has the slots of one road. */
static craton_status measure_road(measuring *work, const cr_drawn_road *road,
                                  const cr_keyed *pieces, cr_drawn_outcome *outcome)
{
    work->built.count = 0;
    for (uint32_t i = 0; i < outcome->pieces; i++) {
        const cr_road_line *line = cr_plan_line(work->plan, pieces[i].index);
        if (i > 0)
            note_gap(work, cr_plan_line(work->plan, pieces[i - 1].index), line, outcome);
        for (size_t k = 0; k < line->nodes.count; k++)
            CR_TRY(cr_list_append(&work->built, &cr_line_nodes(line)[k].at, 1, work->plan->error));
    }
    if (road->is_edited)
        return CRATON_OK;
    CR_TRY(list_wanted(work, road));
    note_end(work, cr_plan_line(work->plan, pieces[0].index), 0);
    note_end(work, cr_plan_line(work->plan, pieces[outcome->pieces - 1].index), 1);
    CR_TRY(measure(work, &work->wanted, &work->built, &outcome->miss));
    return road->is_routed ? CRATON_OK : measure(work, &work->built, &work->wanted, &outcome->miss);
}

static craton_status measure_all(measuring *work, const cr_drawn_roads *drawn, cr_list *pieces,
                                 cr_drawn_outcome *outcomes)
{
    const cr_road_plan *plan = work->plan;
    for (uint32_t slot = 0; slot < plan->lines.count; slot++) {
        const cr_road_line *line = cr_plan_line(plan, slot);
        if (line->nodes.count == 0 || line->source.drawn == CR_NO_INDEX)
            continue;
        outcomes[line->source.drawn].pieces++;
        CR_TRY(cr_list_append(pieces, &(cr_keyed){line->source.drawn, slot}, 1, plan->error));
    }
    CR_TRY(cr_sort_keyed(pieces, plan->error));
    for (size_t i = 0; i < pieces->count;) {
        const cr_keyed *first = (const cr_keyed *)pieces->items + i;
        CR_TRY(measure_road(work, (const cr_drawn_road *)drawn->roads.items + first->key, first,
                            &outcomes[first->key]));
        CR_TRY(cr_job_advance(plan->job, 0, plan->error));
        i += outcomes[first->key].pieces;
    }
    return CRATON_OK;
}

craton_status cr_measure_drawn_roads(const cr_road_plan *plan, const cr_drawn_roads *drawn,
                                     double tolerance, cr_drawn_outcome *outcomes)
{
    for (size_t i = 0; i < drawn->roads.count; i++)
        outcomes[i] = (cr_drawn_outcome){.miss.metres = tolerance};
    measuring work = {.plan = plan};
    work.built = work.wanted = work.tested = CR_LIST(cr_plan_context(plan), cr_vec2);
    cr_list pieces = CR_LIST(cr_plan_context(plan), cr_keyed);
    craton_status status = measure_all(&work, drawn, &pieces, outcomes);
    cr_list_release(&pieces);
    cr_list_release(&work.built);
    cr_list_release(&work.wanted);
    cr_list_release(&work.tested);
    return status;
}
