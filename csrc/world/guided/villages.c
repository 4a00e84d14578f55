/* Villages take their ground in order of right:
 *
 * 1. The guided ones that fit at their places, as if there were no others.
 * 2. The twin's that nothing has disturbed, which are copied.
 * 3. The twin's other ones, which are planned again along their old streets, or nearby. One that is
 *    too near a guided one is left out.
 * 4. Those that are moved, and last the guided ones that must go elsewhere. So these displace no
 * other.
 *
 * No choice depends on how many there are, so a change stays where it was made. */
#include "world/guided/villages.h"

#include "core/context.h"
#include "craton/guides_villages.h"
#include "craton/world_features.h"
#include "craton/world_villages.h"
#include "settlement/held.h"
#include "style/naming.h"
#include "world/guided/run.h"
#include "world/guided/village_briefs.h"
#include "world/guided/village_edits.h"
#include "world/guided/village_ground.h"
#include "world/villages.h"

#include <stdio.h>

/* Metres. */
#define MENDING_RADIUS 250.0
#define MIN_SPACING 120.0     /* From a guided village's centre to one of the twin's, */
#define MIN_SPACING_SHARE 0.7 /* and of the sum of their radii. */

typedef enum fate { HELD, MENDED, MOVED, YIELDED, REMOVED } fate;

typedef struct placement {
    const craton_world *world;
    const cr_village_planner *planner;
    cr_village_planner pinned; /* For villages that a pin or a guide has put somewhere. */
    cr_village_editor editor;
    const cr_village_set *twins;
    fate fates[CRATON_MAX_VILLAGES];
    cr_rule_set form_weights;
    cr_street_drawing *drawing;
    cr_map indices; /* From an id to a place in the planner's set. */
} placement;

static craton_status settle(placement *work, cr_village_layout *village, uint64_t id,
                            const char *name, bool is_pinned)
{
    const cr_village_planner *planner = is_pinned ? &work->pinned : work->planner;
    village->id = id;
    village->pinned = is_pinned;
    cr_fit_name(village->name, sizeof village->name, name ? name : "");
    CR_TRY(cr_map_put(&work->indices, id, 0, (uint32_t)planner->set->villages.count - 1,
                      planner->error));
    CR_TRY(cr_edit_doors(&work->editor, planner, village));
    return cr_settle_village(planner, village);
}

/* A guide that has no room near its place is passed over if `must_stay_near`. */
static craton_status place_guided(placement *work, const cr_guide *guide, bool must_stay_near)
{
    const cr_guide *edit = cr_world_edit(work->world, guide->id);
    const craton_villages_options *options = (const void *)work->world->options;
    cr_village_brief brief = cr_brief_of_guide(work->world->style, cr_stage_seed(work->world),
                                               options->houses, guide, work->drawing->streets);
    brief.must_stay_near = must_stay_near;
    cr_village_layout *village = NULL;
    cr_vec2 to;
    if (cr_is_move(edit, &to))
        cr_move_brief(&brief, to);
    if (!cr_is_removal(edit)) {
        CR_TRY(cr_plan_directed_village(&work->pinned, &work->form_weights, &brief, &village));
        if (!village && must_stay_near)
            return CRATON_OK;
        cr_warn_of_unmet_brief(&work->pinned, edit ? edit : guide, &brief, village,
                               cr_fault_of_site(&work->pinned, &brief, village));
    }
    cr_pass_over_missing_parts(&work->editor, guide->id, brief.houses, village);
    if (village)
        CR_TRY(settle(work, village, guide->id, guide->name, true));
    return cr_job_advance(work->planner->job, 1, work->planner->error);
}

static craton_status place_guided_that_fit(placement *work)
{
    CR_EACH_GUIDE (guide, work->world->guides, CRATON_GUIDE_VILLAGE)
        if (!cr_world_edit(work->world, guide->id))
            CR_TRY(place_guided(work, guide, true));
    return CRATON_OK;
}

static craton_status place_other_guided(placement *work, bool are_edited)
{
    CR_EACH_GUIDE (guide, work->world->guides, CRATON_GUIDE_VILLAGE)
        if (cr_map_find(&work->indices, guide->id, 0) == CR_ABSENT &&
            (cr_world_edit(work->world, guide->id) != NULL) == are_edited)
            CR_TRY(place_guided(work, guide, false));
    return CRATON_OK;
}

/* The set holds only guided villages so far. */
static bool is_crowded(const placement *work, const cr_village_layout *twin)
{
    const cr_village_set *set = work->planner->set;
    for (size_t i = 0; i < set->villages.count; i++) {
        const cr_village_layout *guided = cr_village_at(set, i);
        double least = CR_MAX(MIN_SPACING, MIN_SPACING_SHARE * (guided->radius + twin->radius));
        if (cr_vec2_distance(guided->center, twin->center) < least)
            return true;
    }
    return false;
}

static fate fate_of(const placement *work, const cr_raster *before, const cr_village_layout *twin)
{
    const craton_world *world = work->world;
    const cr_guide *edit = cr_world_edit(world, twin->id);
    if (cr_is_removal(edit) || cr_find_guide(world->guides, twin->id))
        return REMOVED;
    if (edit)
        return MOVED;
    /* Under a Hold, a pin is taken to be the guided village that stands by it. */
    if (is_crowded(work, twin) && cr_guides_hold(world->guides).villages)
        return REMOVED;
    if (!twin->pinned && is_crowded(work, twin))
        return YIELDED;
    return cr_is_ground_as_before(work->planner, before, twin) ? HELD : MENDED;
}

static craton_status hold(placement *work, const cr_village_layout *twin)
{
    char place[64];
    (void)snprintf(place, sizeof place, " to (%.0f, %.0f)", twin->center.x, twin->center.z);
    cr_repeat_twin_warnings(work->world, place);
    (void)snprintf(place, sizeof place, " village at (%.0f, %.0f)", twin->center.x, twin->center.z);
    cr_repeat_twin_warnings(work->world, place);
    cr_village_layout *village = NULL;
    CR_TRY(cr_plan_held_village(work->planner, twin, &village));
    return settle(work, village, twin->id, twin->name, twin->pinned);
}

/* The twin's style is equal to the world's, but may be another object. */
static cr_village_brief brief_of_twin(const placement *work, const cr_village_layout *twin)
{
    cr_village_brief brief = cr_brief_of_village(twin, work->drawing);
    brief.form = work->world->style->villages->forms + (twin->form - twin->style->villages->forms);
    return brief;
}

static void warn_of_pin(const placement *work, const cr_village_layout *twin,
                        const cr_village_layout *village)
{
    const craton_context *context = work->planner->context;
    cr_vec2 pin = twin->center;
    if (!village)
        cr_warn(context, "the village pinned at (%.0f, %.0f) was left out: guides leave it no room",
                pin.x, pin.z);
    else if (cr_vec2_distance(pin, village->center) > 0)
        cr_warn(context,
                "the village pinned at (%.0f, %.0f) was moved %.0f m to (%.0f, %.0f): guides leave "
                "it no room",
                pin.x, pin.z, cr_vec2_distance(pin, village->center), village->center.x,
                village->center.z);
}

/* Metres to the edge of a site that covers a place, or 0. */
static double depth_in_site(const craton_world *world, cr_vec2 at)
{
    cr_features features = cr_world_features(world);
    double depth = 0;
    for (size_t i = 0; i < features.site_count; i++) {
        const craton_site *site = &features.sites[i];
        cr_footprint print = cr_site_footprint(site, features.site_points);
        depth = CR_MAX(depth, -cr_footprint_distance(&print, at.x, at.z));
    }
    return depth;
}

static craton_status mend(placement *work, const cr_village_layout *twin)
{
    cr_village_brief brief = brief_of_twin(work, twin);
    brief.search_radius = MENDING_RADIUS + depth_in_site(work->world, twin->center);
    cr_village_layout *village = NULL;
    CR_TRY(cr_plan_directed_village(twin->pinned ? &work->pinned : work->planner,
                                    &work->form_weights, &brief, &village));
    if (twin->pinned)
        warn_of_pin(work, twin, village);
    return village ? settle(work, village, twin->id, twin->name, twin->pinned) : CRATON_OK;
}

static craton_status move(placement *work, const cr_village_layout *twin)
{
    const cr_guide *edit = cr_world_edit(work->world, twin->id);
    cr_village_brief brief = brief_of_twin(work, twin);
    cr_vec2 to = twin->center;
    (void)cr_is_move(edit, &to);
    cr_move_brief(&brief, to);
    brief.harbour = CR_HARBOUR_IF_ON_SHORE;
    brief.form_yields_to_shore = true;
    cr_village_layout *village = NULL;
    CR_TRY(cr_plan_directed_village(&work->pinned, &work->form_weights, &brief, &village));
    cr_warn_of_unmet_brief(&work->pinned, edit, &brief, village,
                           cr_fault_of_site(&work->pinned, &brief, village));
    return village ? settle(work, village, twin->id, twin->name, true) : CRATON_OK;
}

static craton_status place_twins(placement *work)
{
    const cr_village_planner *planner = work->planner;
    size_t count = work->twins->villages.count;
    const cr_raster before = cr_world_raster(cr_world_unguided(work->world)->previous);
    for (size_t i = 0; i < count; i++)
        work->fates[i] = fate_of(work, &before, cr_village_at(work->twins, i));
    for (size_t i = 0; i < count; i++) {
        const cr_village_layout *twin = cr_village_at(work->twins, i);
        if (work->fates[i] == HELD && cr_is_in_the_way(planner, twin))
            work->fates[i] = MENDED;
        if (work->fates[i] == HELD)
            CR_TRY(hold(work, twin));
        else
            CR_TRY(cr_list_append(&planner->set->former_centers, &twin->center, 1, planner->error));
    }
    for (size_t i = 0; i < count; i++)
        if (work->fates[i] == MENDED)
            CR_TRY(mend(work, cr_village_at(work->twins, i)));
    for (size_t i = 0; i < count; i++)
        if (work->fates[i] == MOVED)
            CR_TRY(move(work, cr_village_at(work->twins, i)));
    return CRATON_OK;
}

/* `sorted` has room. */
static void take_in_order(placement *work, uint64_t id, cr_list *sorted)
{
    uint32_t index = cr_map_find(&work->indices, id, 0);
    if (index == CR_ABSENT)
        return;
    ((cr_village_layout *)sorted->items)[sorted->count++] =
        *cr_village_at(work->planner->set, index);
    cr_map_remove(&work->indices, id, 0);
}

static craton_status sort(placement *work)
{
    cr_list *villages = &work->planner->set->villages;
    cr_list sorted = CR_LIST(villages->context, cr_village_layout);
    CR_TRY(cr_list_reserve(&sorted, villages->count, work->planner->error));
    for (size_t i = 0; i < work->twins->villages.count; i++)
        take_in_order(work, cr_village_at(work->twins, i)->id, &sorted);
    CR_EACH_GUIDE (guide, work->world->guides, CRATON_GUIDE_VILLAGE)
        take_in_order(work, guide->id, &sorted);
    cr_list_release(villages);
    *villages = sorted;
    return CRATON_OK;
}

static bool is_named_by_guide(const placement *work, const cr_village_layout *village)
{
    const cr_guide *guide = cr_find_guide(work->world->guides, village->id);
    return guide && guide->name;
}

static bool has_guide_taken(const placement *work, const char *name)
{
    const cr_village_set *set = work->planner->set;
    for (size_t i = 0; i < set->villages.count; i++)
        if (strcmp(cr_village_at(set, i)->name, name) == 0 &&
            is_named_by_guide(work, cr_village_at(set, i)))
            return true;
    return false;
}

/* The twin's villages keep their names, unless a guide gives one to another. No name of the twin's
 * is drawn, whether or not its village is left. */
static craton_status give_names(const placement *work, cr_namer *namer)
{
    const cr_village_set *set = work->planner->set;
    craton_error *error = work->planner->error;
    for (size_t i = 0; i < work->twins->villages.count; i++)
        CR_TRY(cr_namer_reserve(namer, cr_village_at(work->twins, i)->name, error));
    for (size_t i = 0; i < set->villages.count; i++)
        CR_TRY(cr_namer_reserve(namer, cr_village_at(set, i)->name, error));
    for (size_t i = 0; i < set->villages.count; i++) {
        cr_village_layout *village = cr_village_at(set, i);
        if (is_named_by_guide(work, village))
            continue;
        uint32_t twin = cr_world_village_index(cr_world_unguided(work->world), village->id);
        cr_name name;
        if (twin != CR_ABSENT && !has_guide_taken(work, cr_village_at(work->twins, twin)->name))
            memcpy(name.text, cr_village_at(work->twins, twin)->name, sizeof name.text);
        else
            CR_TRY(cr_namer_give(namer, CR_NAME_VILLAGE, cr_seed_at(set->seed, village->id), &name,
                                 error));
        memcpy(village->name, name.text, sizeof village->name);
    }
    return CRATON_OK;
}

static craton_status place_all(placement *work, cr_namer *namer)
{
    const cr_village_set *set = work->planner->set;
    CR_TRY(place_guided_that_fit(work));
    CR_TRY(place_twins(work));
    CR_TRY(place_other_guided(work, true));
    CR_TRY(place_other_guided(work, false));
    cr_repeat_twin_warnings(work->world, " was left out: ");
    cr_repeat_twin_warnings(work->world, " villages fit ");
    CR_TRY(sort(work));
    for (size_t i = 0; i < set->villages.count; i++)
        CR_TRY(cr_edit_well(&work->editor, &work->pinned, cr_village_at(set, i)));
    return give_names(work, namer);
}

craton_status cr_place_guided_villages(const craton_world *world, cr_village_planner *planner,
                                       cr_site *site)
{
    CR_EACH_GUIDE (guide, world->guides, CRATON_GUIDE_VILLAGE)
        CR_TRY(cr_check_village_guide(world->style, guide, planner->error));
    CR_TRY(cr_reserve_guided_ground(world, planner, site->work));
    placement work = {
        .world = world,
        .planner = planner,
        .pinned = cr_planner_for_pinned(planner),
        .editor = {world->guides, world->guided_run ? world->guided_run->is_edit_seen : NULL,
                   planner->context},
        .twins = cr_world_villages(cr_world_unguided(world)),
        .drawing = cr_scratch_allocate(site->work, 1, sizeof *work.drawing, planner->error),
        .indices = {.context = planner->context}};
    if (!work.drawing)
        return CRATON_ERROR_MEMORY;
    CR_TRY(
        cr_compile_form_weights(site, world->style->villages, &work.form_weights, planner->error));
    cr_namer namer = {world->style, {.context = planner->context}};
    craton_status status = place_all(&work, &namer);
    cr_namer_release(&namer);
    cr_map_release(&work.indices);
    cr_rule_set_release(&work.form_weights);
    return status;
}
