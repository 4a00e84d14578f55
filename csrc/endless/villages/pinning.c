/* It is planned at its pin, and failing that at the nearest candidates for the planner's own
 * villages, each with a window of true ground. If none holds a fair share of it, it takes the best.
 */
#include "endless/villages/pinning.h"

#include "endless/villages/candidates.h"
#include "endless/villages/sizes.h"
#include "guides/messages.h"
#include "world/guided/village_briefs.h"

#include <string.h>

/* Metres: how far it moves in one window and in all, and its room beyond a drawn street. */
static const double near_search = 120, far_search = 1500, street_margin = 80, most_reach = 1100;
static const double same_place = 0.01;

/* Of its least number of houses. */
static const double fair_share = 0.6;

enum { FAR_TRIES = 6 };

typedef struct pinning {
    cr_query *query;
    const cr_village_editor *editor;
    cr_scratch *memory;
    cr_village_pin *pin;
    cr_village_brief asked;
    const char *fault; /* Of the place that was asked for. */
    cr_vec2 best_site;
    uint32_t best_houses;
} pinning;

static double reach_for(const cr_village_pin *pin)
{
    const cr_street_plan *plan = &pin->brief.streets;
    double reach = cr_village_reach(pin->seat.style, pin->brief.houses);
    for (const cr_drawn_street *street = plan->streets; street < plan->streets + plan->street_count;
         street++)
        for (size_t i = 0; i < street->count; i++)
            reach =
                CR_MAX(reach, cr_vec2_distance(street->points[i], pin->brief.site) + street_margin);
    return ceil(CR_MIN(reach, most_reach));
}

static craton_status record_ground(const pinning *work, const cr_village_works *works)
{
    cr_village_pin *pin = work->pin;
    const cr_list *shapes = &works->village->taken.shapes;
    size_t count = cr_box_count(works->survey.window.box);
    craton_error *error = work->query->error;
    cr_shape2 *claims = cr_scratch_allocate(work->memory, shapes->count, sizeof *claims, error);
    uint8_t *used = claims ? cr_scratch_zeros(work->memory, count / 8 + 1, 1, error) : NULL;
    if (!used)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        used[i / 8] |= (uint8_t)(cr_is_sample_used(works, i) << i % 8);
    pin->box = works->survey.window.box;
    pin->used = used;
    pin->origin = works->survey.raster.origin;
    pin->claims = memcpy(claims, shapes->items, shapes->count * sizeof *claims);
    pin->claim_count = shapes->count;
    return CRATON_OK;
}

static craton_status settle(const pinning *work, cr_village_works *works)
{
    const cr_village_layout *village = works->village;
    cr_village_pin *pin = work->pin;
    cr_village_seat *seat = &pin->seat;
    cr_warn_of_unmet_brief(&works->planner, seat->guide, &work->asked, village, work->fault);
    cr_pass_over_missing_parts(work->editor, seat->id, work->asked.houses, village);
    CR_TRY(cr_build_village(works, work->editor));
    seat->seed = village->seed;
    seat->at = cr_raster_to_world(&works->survey.raster, village->center);
    seat->height = village->level;
    seat->radius = village->radius;
    seat->reach = pin->reach + cr_vec2_distance(seat->at, pin->brief.site);
    seat->houses = village->houses;
    seat->is_harbour = village->was_harbour;
    return record_ground(work, works);
}

static bool is_fair(const pinning *work, uint32_t houses)
{
    return houses >= fair_share * work->asked.least_houses;
}

static const char *fault_of(const pinning *work, const cr_village_works *works, bool needs_dock)
{
    const cr_village_layout *village = works->village;
    bool lacks_only_dock =
        needs_dock && village && !village->was_harbour && is_fair(work, village->houses) &&
        cr_vec2_distance(village->center,
                         cr_raster_to_local(&works->survey.raster, work->asked.site)) < same_place;
    return lacks_only_dock ? "has no shore for a dock"
                           : cr_fault_of_site(&works->planner, &work->asked, village);
}

/* Settles it there if it does well, or if that is the `last` try. */
static craton_status try_site(pinning *work, cr_vec2 site, bool needs_dock, bool is_last)
{
    cr_village_pin *pin = work->pin;
    pin->brief = work->asked;
    pin->brief.search_radius = near_search;
    cr_move_brief(&pin->brief, site);
    pin->reach = reach_for(pin);
    cr_village_works works;
    craton_status status = cr_village_works_begin(work->query, &pin->seat, &works);
    const cr_village_layout *village = status == CRATON_OK ? works.village : NULL;
    if (status == CRATON_OK && !work->fault)
        work->fault = fault_of(work, &works, needs_dock);
    if (village && village->houses > work->best_houses && !is_fair(work, work->best_houses)) {
        work->best_site = site;
        work->best_houses = village->houses;
    }
    if (village &&
        (is_last || (is_fair(work, village->houses) && (village->was_harbour || !needs_dock))))
        status = settle(work, &works);
    cr_village_works_release(&works);
    return status;
}

/* Takes the nearest out of the list, with all that a search from there would reach. */
static cr_vec2 take_nearest(cr_list *candidates, cr_vec2 to)
{
    cr_candidate *items = candidates->items;
    cr_vec2 nearest = items[0].at;
    for (size_t i = 1; i < candidates->count; i++)
        if (cr_vec2_distance(items[i].at, to) < cr_vec2_distance(nearest, to))
            nearest = items[i].at;
    for (size_t i = candidates->count; i-- > 0;)
        if (cr_vec2_distance(items[i].at, nearest) < near_search)
            items[i] = items[--candidates->count];
    return nearest;
}

static craton_status try_candidates(pinning *work, bool needs_dock)
{
    cr_vec2 goal = work->asked.site;
    cr_list candidates = CR_LIST(work->query->context, cr_candidate);
    craton_status status =
        cr_list_candidates(work->query, cr_rect_around(goal, far_search), &candidates);
    cr_candidate *items = candidates.items;
    for (size_t i = candidates.count; i-- > 0;)
        if ((needs_dock && !items[i].is_on_shore) ||
            cr_vec2_distance(items[i].at, goal) > far_search)
            items[i] = items[--candidates.count];
    for (int i = 0;
         i < FAR_TRIES && candidates.count > 0 && !work->pin->used && status == CRATON_OK; i++)
        status = try_site(work, take_nearest(&candidates, goal), needs_dock, false);
    cr_list_release(&candidates);
    return status;
}

craton_status cr_pin_village(cr_query *query, const cr_village_editor *editor, cr_scratch *memory,
                             cr_village_pin *pin)
{
    pinning work = {
        .query = query, .editor = editor, .memory = memory, .pin = pin, .asked = pin->brief};
    bool needs_dock = pin->brief.harbour == CR_HARBOUR_ALWAYS;
    pin->seat.pin = pin;
    CR_TRY(try_site(&work, work.asked.site, needs_dock, false));
    if (!pin->used && needs_dock)
        CR_TRY(try_candidates(&work, true));
    if (!pin->used && !is_fair(&work, work.best_houses))
        CR_TRY(try_candidates(&work, false));
    if (!pin->used && work.best_houses > 0)
        CR_TRY(try_site(&work, work.best_site, false, true));
    if (pin->used)
        return CRATON_OK;
    cr_guide_warn(query->context, pin->seat.guide,
                  "the village was left out: its place %s, and none within %.0f m has room",
                  work.fault, far_search);
    cr_pass_over_missing_parts(editor, pin->seat.id, work.asked.houses, NULL);
    return CRATON_OK;
}
