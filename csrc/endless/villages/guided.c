/* Villages take their ground in order of right: those of Village guides, then those that are moved.
 * The planner's own make way for all of these. */
#include "endless/villages/guided.h"

#include "endless/cover/transition.h"
#include "endless/guides.h"
#include "endless/styles.h"
#include "endless/villages/candidates.h"
#include "endless/villages/layout.h"
#include "endless/villages/pinning.h"
#include "endless/villages/seats.h"
#include "endless/villages/survey.h"
#include "guides/messages.h"
#include "world/guided/run.h"
#include "world/guided/village_briefs.h"

typedef struct meeting {
    craton_endless_world *world;
    cr_query query;
    cr_village_editor editor;
    cr_map edited; /* The ids of the planner's villages that have given their warnings. */
} meeting;

static cr_village_pin *next_pin(const meeting *work)
{
    return &work->world->village_pins[work->world->village_pin_count];
}

static craton_status add_pin(meeting *work, cr_village_pin *pin)
{
    CR_TRY(cr_pin_village(&work->query, &work->editor, &work->world->memory, pin));
    work->world->village_pin_count += pin->used != NULL;
    return CRATON_OK;
}

/* One that takes the id of the planner's village takes its name too. */
static craton_status name_guided(meeting *work, const cr_guide *guide, cr_village_seat *seat)
{
    const cr_village_seat *planned = NULL;
    if (guide->name) {
        cr_fit_name(seat->name.text, sizeof seat->name.text, guide->name);
        return CRATON_OK;
    }
    CR_TRY(cr_find_planned_seat(&work->query, guide->id, &planned));
    uint64_t key = cr_seed_at(cr_villages_seed(work->world), guide->id);
    seat->name = planned ? planned->name : cr_name_for(seat->style, CR_NAME_VILLAGE, key);
    return CRATON_OK;
}

static craton_status pin_guided(meeting *work, const cr_guide *guide)
{
    static const int32_t any_houses[2] = {0, 0};
    craton_endless_world *world = work->world;
    const cr_guide *edit = cr_endless_edit(world, guide->id);
    if (cr_is_removal(edit))
        return CRATON_OK;
    cr_rect place = cr_guide_reach(world, guide);
    cr_vec2 at = {place.west, place.north};
    uint32_t style_index = cr_cover_style_at(world, at);
    const craton_style *style = cr_endless_style(world, style_index);
    CR_TRY(cr_check_village_guide(style, guide, work->query.error));
    cr_drawn_street *streets = cr_scratch_allocate(&world->memory, CR_MAX_LANES_WITH_HOUSES,
                                                   sizeof *streets, work->query.error);
    if (!streets)
        return CRATON_ERROR_MEMORY;
    cr_village_pin *pin = next_pin(work);
    *pin = (cr_village_pin){
        .seat = {.id = guide->id,
                 .style = style,
                 .style_index = style_index,
                 .guide = edit ? edit : guide},
        .brief = cr_brief_of_guide(style, cr_villages_seed(world), any_houses, guide, streets)};
    cr_move_brief(&pin->brief, at);
    CR_TRY(name_guided(work, guide, &pin->seat));
    return add_pin(work, pin);
}

/* It keeps its style, its name, its houses and, where that suits, its form. */
static craton_status edit_planned(meeting *work, const cr_guide *edit)
{
    const cr_village_seat *seat = NULL;
    const cr_endless_village *village = NULL;
    cr_vec2 to;
    CR_TRY(cr_find_planned_seat(&work->query, edit->id, &seat));
    if (!seat)
        return cr_judge_unknown_id(work->query.context, edit, work->query.error);
    if (!cr_is_move(edit, &to))
        return CRATON_OK;
    CR_TRY(cr_get_village(&work->query, seat, &village));
    const cr_village_layout *old = village ? &village->layout : NULL;
    uint32_t houses = old ? old->houses + old->removed_houses : seat->houses;
    cr_village_pin *pin = next_pin(work);
    *pin = (cr_village_pin){.seat = *seat,
                            .brief = {.site = to,
                                      .seed = seat->seed,
                                      .houses = houses,
                                      .least_houses = houses,
                                      .form = old ? old->form : NULL,
                                      .form_yields_to_shore = true}};
    pin->seat.guide = edit;
    return add_pin(work, pin);
}

static craton_status warn_of_edits(meeting *work, const cr_village_seat *seat)
{
    if (seat->pin || cr_map_find(&work->edited, seat->id, 0) != CR_ABSENT)
        return CRATON_OK;
    CR_TRY(cr_map_put(&work->edited, seat->id, 0, 0, work->query.error));
    cr_village_works works;
    craton_status status = cr_village_works_begin(&work->query, seat, &works);
    if (status == CRATON_OK && works.village)
        status = cr_build_village(&works, &work->editor);
    cr_village_works_release(&works);
    return status;
}

/* A door's or a well's id does not say where it is, so its village is sought at its goal. */
static craton_status check_part(meeting *work, const cr_guide *edit)
{
    cr_vec2 goal;
    if (!cr_is_move(edit, &goal) || work->editor.is_seen[edit->index])
        return CRATON_OK;
    cr_list seats;
    craton_status status = cr_find_seats(&work->query, cr_rect_around(goal, 0), &seats);
    for (size_t i = 0; i < seats.count && status == CRATON_OK; i++)
        status = warn_of_edits(work, cr_seat_at(&seats, i));
    cr_list_release(&seats);
    if (status == CRATON_OK && !work->editor.is_seen[edit->index])
        cr_guide_warn(work->query.context, edit,
                      "no village at (%.0f, %.0f) has a place with that id; a building or a well "
                      "moves only within its own village",
                      goal.x, goal.z);
    return status;
}

static bool edits(const cr_guide *guide, cr_place_type type)
{
    return cr_is_edit(guide) && cr_place_type_of(guide->id) == type;
}

/* Each step lets go of the ground that the last one read. */
static craton_status meet_all(meeting *work)
{
    const craton_guides *guides = work->world->options.guides;
    const cr_guide *end = guides->items + guides->count;
    CR_EACH_GUIDE (guide, guides, CRATON_GUIDE_VILLAGE) {
        cr_query_end(&work->query);
        CR_TRY(pin_guided(work, guide));
    }
    for (const cr_guide *edit = guides->items; edit < end; edit++) {
        cr_query_end(&work->query);
        if (cr_find_guide(guides, edit->id))
            continue;
        if (edits(edit, CR_PLACE_SITE))
            CR_TRY(cr_judge_unknown_id(work->query.context, edit, work->query.error));
        if (edits(edit, CR_PLACE_VILLAGE))
            CR_TRY(edit_planned(work, edit));
    }
    for (const cr_guide *edit = guides->items; edit < end; edit++) {
        cr_query_end(&work->query);
        if (edits(edit, CR_PLACE_DOOR) || edits(edit, CR_PLACE_WELL))
            CR_TRY(check_part(work, edit));
    }
    return CRATON_OK;
}

craton_status cr_meet_village_guides(craton_endless_world *world, craton_error *error)
{
    const craton_guides *guides = world->options.guides;
    craton_context *context = world->object.context;
    if (guides->count == 0)
        return CRATON_OK;
    size_t most = 0;
    for (const cr_guide *guide = guides->items; guide < guides->items + guides->count; guide++)
        most += guide->kind == CRATON_GUIDE_VILLAGE ||
                (guide->kind == CRATON_GUIDE_MOVE && edits(guide, CR_PLACE_VILLAGE));
    world->village_pins = cr_scratch_allocate(&world->memory, most, sizeof(cr_village_pin), error);
    bool *is_seen = world->village_pins
                        ? cr_scratch_zeros(&world->memory, guides->count, sizeof *is_seen, error)
                        : NULL;
    if (!is_seen)
        return CRATON_ERROR_MEMORY;
    meeting work = {
        world, cr_query_begin(world, error), {guides, is_seen, context}, {.context = context}};
    craton_status status = meet_all(&work);
    cr_query_end(&work.query);
    cr_map_release(&work.edited);
    return status;
}
