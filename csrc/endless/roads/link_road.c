/* A link is routed in its share of its corridor, after the guides' roads and the links that it
 * follows. It needs only to join what is connected with one of its villages to what is connected
 * with the other, so it ends in a junction rather than run beside another road. */
#include "endless/roads/link_road.h"

#include "endless/guides.h"
#include "endless/roads/finish.h"
#include "endless/roads/pinned.h"
#include "endless/roads/rivals.h"
#include "roads/plan/detour.h"
#include "world/guided/run.h"

/* A link at the end of a longer chain of leaders is left out, which bounds what one can set off. */
enum { LONGEST_CHAIN = 6 };

/* So many points of a draft, within so many metres of a road, are beside it and not across it. */
enum { POINTS_BESIDE = 5 };
static const double beside_reach = 45;

/* A road from one of its villages to the other does its job, unless it is this many times as long.
 */
static const double same_job_detour = 1.5;

typedef struct builder {
    cr_query *query;
    const cr_road_link *link;
    const cr_link_rivals *rivals;
    cr_list earlier; /* const cr_roadworks * */
    cr_corridor corridor;
} builder;

static craton_status get_leader(cr_query *query, const cr_link_rivals *rivals, size_t index,
                                const cr_road_link **leader)
{
    const cr_village_seat *seats = (const cr_village_seat *)rivals->leaders.items + 2 * index;
    return cr_get_draft(query, &seats[0], &seats[1], leader);
}

static craton_status check_chain(cr_query *query, const cr_road_link *link, int most,
                                 bool *is_short)
{
    const cr_link_rivals *rivals;
    CR_TRY(cr_get_rivals(query, link, &rivals));
    *is_short = most > 0 || rivals->leaders.count == 0;
    for (size_t i = 0; 2 * i < rivals->leaders.count && *is_short; i++) {
        const cr_road_link *leader;
        CR_TRY(get_leader(query, rivals, i, &leader));
        CR_TRY(check_chain(query, leader, most - 1, is_short));
    }
    return CRATON_OK;
}

static craton_status find_earlier(builder *work)
{
    cr_query *query = work->query;
    cr_rect area = cr_rect_expand(cr_capsules_bounds(&work->rivals->corridor), CR_ROADSIDE);
    CR_TRY(cr_add_pinned_works(&query->world->drawn_roads, area, &work->earlier, query->error));
    for (size_t i = 0; 2 * i < work->rivals->leaders.count; i++) {
        const cr_road_link *leader;
        const cr_roadworks *works;
        CR_TRY(get_leader(query, work->rivals, i, &leader));
        CR_TRY(cr_get_link_roads(query, leader, &works));
        CR_TRY(cr_add_roadworks(&work->earlier, works, area, query->error));
    }
    return CRATON_OK;
}

static bool is_in_part(const cr_road_plan *plan, uint32_t slot, uint32_t member)
{
    return cr_plan_part(plan, cr_slot_member(plan, slot)) == cr_plan_part(plan, member);
}

/* Anywhere on what is connected with a member of the plan's parts. */
static cr_line_end end_at_part(const builder *work, uint32_t member)
{
    const cr_road_plan *plan = &work->corridor.work.plan;
    for (uint32_t slot = 0; slot < plan->lines.count; slot++)
        if (is_in_part(plan, slot, member))
            return (cr_line_end){CR_END_JUNCTION, member, CR_JOIN_PLACE,
                                 work->link->length + CR_CORRIDOR_RADIUS};
    return (cr_line_end){.kind = CR_END_VILLAGE, .place = member};
}

static craton_status route_line(builder *work, cr_road_line *line, bool *is_found)
{
    cr_road_plan *plan = &work->corridor.work.plan;
    const cr_road_link *link = work->link;
    for (size_t i = 0; i < link->point_count; i++)
        CR_TRY(cr_line_add_placeholder(line, cr_raster_to_local(&plan->raster, link->points[i]),
                                       plan->error));
    cr_detour detour = {.last = link->point_count - 1, .is_brief = true};
    CR_TRY(cr_find_detour(plan, line, &detour));
    if (detour.is_found)
        CR_TRY(cr_plan_lay(plan, line));
    *is_found = line->slot != CR_NO_INDEX;
    return CRATON_OK;
}

static craton_status route_piece(builder *work, cr_line_end start, cr_line_end end, bool *is_found)
{
    cr_road_line line =
        cr_line_begin(work->query->context, cr_corridor_source(&work->corridor, work->link->id));
    line.ends[0] = start;
    line.ends[1] = end;
    craton_status status = route_line(work, &line, is_found);
    cr_list_release(&line.nodes);
    return status;
}

static bool is_beside(const builder *work, uint32_t slot)
{
    const cr_road_plan *plan = &work->corridor.work.plan;
    const cr_road_line *line = cr_plan_line(plan, slot);
    int count = 0;
    for (size_t i = 0; i < work->link->point_count; i++) {
        cr_vec2 at = cr_raster_to_local(&plan->raster, work->link->points[i]);
        cr_vec2 nearest = cr_line_nodes(line)[cr_line_nearest(line, at)].at;
        count += cr_vec2_distance(nearest, at) < beside_reach;
    }
    return count >= POINTS_BESIDE;
}

/* For villages that earlier roads connect. */
static bool is_job_taken(const builder *work, uint32_t start, uint32_t end)
{
    const cr_road_plan *plan = &work->corridor.work.plan;
    for (uint32_t slot = 0; slot < plan->lines.count; slot++) {
        const cr_road_line *line = cr_plan_line(plan, slot);
        uint32_t from = cr_end_member(plan, line->ends[0]);
        uint32_t to = cr_end_member(plan, line->ends[1]);
        if (CR_MIN(from, to) == CR_MIN(start, end) && CR_MAX(from, to) == CR_MAX(start, end) &&
            cr_polyline_length(cr_line_polyline(line)) < same_job_detour * work->link->length)
            return true;
        if (is_in_part(plan, slot, start) && is_beside(work, slot))
            return true;
    }
    return false;
}

/* Where its draft runs beside a road that leads to neither village, it takes that road. */
static craton_status route(builder *work, const cr_line_end villages[2], bool *is_found)
{
    const cr_road_plan *plan = &work->corridor.work.plan;
    uint32_t start = villages[0].place;
    uint32_t end = villages[1].place;
    if (cr_plan_part(plan, start) == cr_plan_part(plan, end))
        return is_job_taken(work, start, end)
                   ? CRATON_OK
                   : route_piece(work, villages[0], villages[1], is_found);
    for (uint32_t slot = 0; slot < work->corridor.work.rework.first_slot; slot++) {
        if (is_in_part(plan, slot, start) || is_in_part(plan, slot, end) || !is_beside(work, slot))
            continue;
        CR_TRY(route_piece(work, end_at_part(work, start),
                           end_at_part(work, cr_slot_member(plan, slot)), is_found));
        if (cr_plan_part(plan, start) == cr_plan_part(plan, end))
            return CRATON_OK;
    }
    return route_piece(work, end_at_part(work, start), end_at_part(work, end), is_found);
}

static craton_status build(builder *work, cr_roadworks *works)
{
    cr_query *query = work->query;
    const cr_road_link *link = work->link;
    if (cr_is_removal(cr_endless_edit(query->world, link->id)))
        return CRATON_OK;
    bool is_short;
    CR_TRY(check_chain(query, link, LONGEST_CHAIN, &is_short));
    CR_TRY(cr_get_rivals(query, link, &work->rivals));
    if (!is_short || work->rivals->corridor.count == 0)
        return CRATON_OK;
    CR_TRY(find_earlier(work));
    cr_corridor *corridor = &work->corridor;
    CR_TRY(cr_corridor_begin(corridor, query, &work->rivals->corridor, &work->rivals->kept_off,
                             link->id));
    CR_TRY(cr_corridor_add_works(corridor, &work->earlier));
    const uint64_t ids[2] = {link->seats[0].id, link->seats[1].id};
    const cr_line_end villages[2] = {cr_corridor_place(corridor, ids[0]),
                                     cr_corridor_place(corridor, ids[1])};
    bool is_found = false;
    CR_TRY(route(work, villages, &is_found));
    return is_found ? cr_finish_corridor(corridor, ids, works) : CRATON_OK;
}

static craton_status make_roads(void *user, cr_cache_key key, cr_cache_value *value)
{
    (void)key;
    builder *work = user;
    cr_roadworks *works = cr_roadworks_create(work->query->context, work->query->error);
    if (!works)
        return CRATON_ERROR_MEMORY;
    work->earlier = CR_LIST(work->query->context, const cr_roadworks *);
    craton_status status = build(work, works);
    *value = (cr_cache_value){works, works->size, cr_roadworks_free};
    cr_corridor_release(&work->corridor);
    cr_list_release(&work->earlier);
    return status;
}

craton_status cr_get_link_roads(cr_query *query, const cr_road_link *link,
                                const cr_roadworks **works)
{
    builder work = {.query = query, .link = link};
    return cr_cache_get(&query->cache, cr_link_key(link, CR_LAYER_ROADS, 0), make_roads, &work,
                        (const void **)works);
}
