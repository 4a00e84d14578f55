#include "world/guided/road_links.h"

#include "craton/guides_villages.h"
#include "guides/messages.h"
#include "roads/plan/links.h"
#include "world/guided/run.h"
#include "world/villages.h"

#include <stdio.h>

static bool has_road(const cr_road_plan *plan, uint32_t member)
{
    return ((const uint32_t *)plan->road_counts.items)[member] > 0;
}

/* A link that a guide removes counts as needless. */
static craton_status link(cr_road_work *work, cr_line_end place, uint64_t id, cr_line_end to,
                          cr_link_outcome *outcome)
{
    *outcome = CR_LINK_NEEDLESS;
    if (cr_is_removal(cr_world_edit(work->world, id)))
        return CRATON_OK;
    return cr_link_place(&work->plan, place, to, id, outcome);
}

static void warn_of_village(const cr_road_work *work, uint32_t village)
{
    const craton_world *world = work->world;
    const cr_village_layout *own = cr_world_village(world, village);
    const cr_guide *guide = cr_find_guide(world->guides, own->id);
    const char *advice = "raise max_grade, or move it if the land between is too narrow";
    double limit = work->plan.params.max_grade;
    if (guide)
        cr_guide_warn(world->object.context, guide,
                      "no road within a grade of %g joins it to the other villages; %s", limit,
                      advice);
    else
        cr_warn(world->object.context,
                "no road within a grade of %g joins %s (village %u) to the other villages; %s",
                limit, own->name, village, advice);
}

/* `number` tells its links apart. A part that one village could not join is not tried again. */
static craton_status link_village(cr_road_work *work, uint32_t village, uint32_t number,
                                  cr_line_end to)
{
    if (*cr_plan_part_bits(&work->plan, village) & CR_PART_IS_STRANDED)
        return CRATON_OK;
    uint64_t id = cr_link_id(cr_world_village(work->world, village)->id, number);
    cr_link_outcome outcome;
    CR_TRY(link(work, (cr_line_end){.kind = CR_END_VILLAGE, .place = village}, id, to, &outcome));
    if (outcome == CR_LINK_FAILED)
        warn_of_village(work, village);
    if (outcome != CR_LINK_BUILT)
        *cr_plan_part_bits(&work->plan, village) |= CR_PART_IS_STRANDED;
    else
        *cr_plan_part_bits(&work->plan, village) &= (uint8_t)~CR_PART_IS_STRANDED;
    return CRATON_OK;
}

/* The twin's villages are, unless they have lost their roads. So are a layout's, which have ids. */
static bool is_settled(const cr_road_work *work, uint32_t village, const uint32_t *groups,
                       const uint32_t *group_sizes)
{
    const craton_world *world = work->world;
    if (groups[village] != CR_NO_INDEX)
        return has_road(&work->plan, village) || group_sizes[groups[village]] == 1;
    const cr_guide *guide = cr_find_guide(world->guides, cr_world_village(world, village)->id);
    return cr_guides_hold(world->guides).roads &&
           (!guide || ((const craton_village_guide_options *)guide->options)->id != CRATON_AUTO);
}

/* Fills a list of cr_keyed with the others, of which those nearest to a settled one come first. */
static craton_status list_unsettled(cr_road_work *work, const uint32_t *groups, cr_list *order)
{
    const cr_features *features = &work->plan.features;
    uint32_t count = (uint32_t)features->village_count;
    uint32_t *sizes =
        cr_scratch_zeros(&work->memory, 2 * (size_t)count, sizeof *sizes, work->error);
    if (!sizes)
        return CRATON_ERROR_MEMORY;
    uint32_t *settled = sizes + count;
    uint32_t settled_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (groups[i] != CR_NO_INDEX)
            sizes[groups[i]]++;
    for (uint32_t i = 0; i < count; i++) {
        if (is_settled(work, i, groups, sizes)) {
            *cr_plan_part_bits(&work->plan, i) |= CR_PART_IS_SETTLED;
            settled[settled_count++] = i;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (*cr_plan_part_bits(&work->plan, i) & CR_PART_IS_SETTLED)
            continue;
        double least = UINT32_MAX;
        for (uint32_t k = 0; k < settled_count; k++)
            least = CR_MIN(least,
                           cr_vec2_distance(cr_vec2_xz(features->villages[i].position),
                                            cr_vec2_xz(features->villages[settled[k]].position)));
        CR_TRY(cr_list_append(order, &(cr_keyed){(uint32_t)least, i}, 1, work->error));
    }
    return cr_sort_keyed(order, work->error);
}

/* Each is first joined to whatever is nearest, and then each part that is left to a village's. */
static craton_status link_unsettled(cr_road_work *work, const cr_list *order)
{
    for (uint32_t round = 0; round < 3; round++) {
        for (size_t i = 0; i < order->count; i++) {
            uint32_t village = ((const cr_keyed *)order->items)[i].index;
            cr_line_end to = {.filter = round == 0 ? CR_JOIN_OTHER : CR_JOIN_OTHER_VILLAGE};
            if (round == 0 ? !has_road(&work->plan, village)
                           : !(*cr_plan_part_bits(&work->plan, village) & CR_PART_IS_SETTLED))
                CR_TRY(link_village(work, village, round, to));
        }
    }
    return CRATON_OK;
}

/* Of the villages in one's part, that which is nearest to any in the other's. */
static uint32_t nearest_in_part(const cr_road_plan *plan, uint32_t village, uint32_t other,
                                const uint32_t *groups)
{
    const craton_settlement *all = plan->features.villages;
    uint32_t count = (uint32_t)plan->features.village_count;
    uint32_t nearest = village;
    double least = DBL_MAX;
    for (uint32_t a = 0; a < count; a++) {
        if (groups[a] == CR_NO_INDEX || cr_plan_part(plan, a) != cr_plan_part(plan, village))
            continue;
        for (uint32_t b = 0; b < count; b++) {
            double gap = cr_vec2_distance(cr_vec2_xz(all[a].position), cr_vec2_xz(all[b].position));
            if (gap < least && cr_plan_part(plan, b) == cr_plan_part(plan, other)) {
                least = gap;
                nearest = a;
            }
        }
    }
    return nearest;
}

/* The twin's villages that were joined stay so, and those that were not are warned of again. */
static craton_status keep_groups(cr_road_work *work, const uint32_t *groups)
{
    const cr_road_plan *plan = &work->plan;
    const cr_held_network *held = &work->held;
    for (uint32_t i = 0; i < plan->features.village_count; i++)
        if (groups[i] != CR_NO_INDEX && cr_plan_part(plan, i) != cr_plan_part(plan, groups[i]))
            CR_TRY(link_village(work, nearest_in_part(plan, i, groups[i], groups), 3,
                                (cr_line_end){.place = groups[i], .filter = CR_JOIN_PLACE}));
    for (uint32_t a = 0; a < held->features.village_count; a++) {
        for (uint32_t b = 0; b < a && held->villages[a] != CR_NO_INDEX; b++) {
            if (held->villages[b] == CR_NO_INDEX ||
                cr_plan_part(plan, held->villages[a]) == cr_plan_part(plan, held->villages[b]))
                continue;
            char part[80];
            (void)snprintf(part, sizeof part, "(village %u) to %s (village %u)", a,
                           held->features.villages[b].name, b);
            cr_repeat_twin_warnings(work->world, part);
        }
    }
    return CRATON_OK;
}

static craton_status link_sites(cr_road_work *work)
{
    const craton_world *world = work->world;
    for (uint32_t i = 0; i < work->plan.features.site_count; i++) {
        const craton_site *site = &work->plan.features.sites[i];
        uint64_t id = cr_link_id(site->id, 0);
        if (!site->wants_road || cr_is_removal(cr_world_edit(world, id)) ||
            has_road(&work->plan, cr_site_member(&work->plan, i)))
            continue;
        cr_link_outcome outcome;
        CR_TRY(link(work, (cr_line_end){.kind = CR_END_SITE, .place = i}, id,
                    (cr_line_end){.filter = CR_JOIN_OTHER}, &outcome));
        const cr_guide *guide = &world->guides->items[site->guide];
        if (outcome == CR_LINK_NEEDLESS)
            cr_guide_warn(world->object.context, guide,
                          "it has no road, since its land has no road or village to join");
        else if (outcome == CR_LINK_FAILED)
            cr_guide_warn(world->object.context, guide,
                          "it has no road, since none can reach it within a grade of %g; raise "
                          "max_grade, or move it",
                          work->plan.params.max_grade);
    }
    return CRATON_OK;
}

craton_status cr_link_guided_places(cr_road_work *work)
{
    uint32_t *groups = cr_scratch_allocate(&work->memory, work->plan.features.village_count,
                                           sizeof *groups, work->error);
    if (!groups)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_group_held_villages(&work->plan, &work->held, groups));
    cr_list order = CR_LIST(work->memory.context, cr_keyed);
    craton_status status = list_unsettled(work, groups, &order);
    if (status == CRATON_OK)
        status = link_unsettled(work, &order);
    cr_list_release(&order);
    CR_TRY(status);
    CR_TRY(keep_groups(work, groups));
    return link_sites(work);
}
