#include "world/guided/village_edits.h"

#include "guides/messages.h"
#include "settlement/doors.h"
#include "settlement/edits.h"
#include "world/guided/run.h"
#include "world/villages.h"

#define TOLERANCE 0.5 /* Metres. */

static const cr_guide *find_edit(const cr_village_editor *editor, uint64_t id)
{
    const cr_guide *edit = cr_find_edit(editor->guides, id);
    if (edit && editor->is_seen)
        editor->is_seen[edit->index] = true;
    return edit;
}

/* Its places are in world metres. */
static void warn_of_miss(const cr_village_editor *editor, const cr_guide *edit, const char *thing,
                         cr_vec2 goal, cr_vec2 at, const char *need)
{
    double miss = cr_vec2_distance(goal, at);
    if (miss > TOLERANCE && editor->warnings)
        cr_guide_warn(editor->warnings, edit,
                      "the %s stands %.0f m away, at (%.0f, %.0f), since it needs %s", thing,
                      ceil(miss), at.x, at.z, need);
}

static craton_status move_door(const cr_village_editor *editor, const cr_village_planner *planner,
                               cr_village_layout *village, size_t index, const cr_guide *edit)
{
    cr_vec2 goal;
    if (!cr_is_move(edit, &goal))
        return CRATON_OK;
    CR_TRY(cr_move_building(planner, village, index, cr_raster_to_local(&planner->raster, goal)));
    const cr_building *building = (const cr_building *)village->buildings.items + index;
    warn_of_miss(
        editor, edit, "door", goal, cr_raster_to_world(&planner->raster, cr_door_of(building).at),
        building->role == CR_ROLE_DOCK ? "a low shore that a track from its village can reach"
                                       : "a free, gentle plot within 50 m of its village's lanes");
    return cr_occupancy_add(&planner->set->directed_claims, building->plot, planner->error);
}

static const cr_guide *edit_of(const cr_village_editor *editor, const cr_village_layout *village,
                               size_t index)
{
    const cr_building *building = (const cr_building *)village->buildings.items + index;
    return find_edit(editor, cr_door_id(village->id, building->role, building->number));
}

static bool has_moved_door(const cr_village_editor *editor, const cr_village_layout *village)
{
    cr_vec2 goal;
    for (size_t i = 0; i < village->buildings.count; i++)
        if (cr_is_move(edit_of(editor, village, i), &goal))
            return true;
    return false;
}

craton_status cr_edit_doors(const cr_village_editor *editor, const cr_village_planner *planner,
                            cr_village_layout *village)
{
    /* A building that moves may take the ground of one that is removed. */
    bool frees_ground = has_moved_door(editor, village);
    for (size_t i = village->buildings.count; i-- > 0;)
        if (cr_is_removal(edit_of(editor, village, i)))
            CR_TRY(cr_remove_building(planner, village, i, frees_ground));
    for (size_t i = 0; i < village->buildings.count; i++)
        CR_TRY(move_door(editor, planner, village, i, edit_of(editor, village, i)));
    return CRATON_OK;
}

craton_status cr_edit_well(const cr_village_editor *editor, const cr_village_planner *planner,
                           cr_village_layout *village)
{
    if (!village->has_well)
        return CRATON_OK;
    const cr_guide *edit = find_edit(editor, cr_well_id(village->id));
    village->has_well = !cr_is_removal(edit);
    cr_vec2 goal;
    if (!cr_is_move(edit, &goal))
        return CRATON_OK;
    CR_TRY(cr_move_well(planner, village, cr_raster_to_local(&planner->raster, goal)));
    warn_of_miss(editor, edit, "well", goal, cr_raster_to_world(&planner->raster, village->well),
                 "free, dry and gentle ground");
    return CRATON_OK;
}

static void pass_over(const cr_village_editor *editor, uint64_t id, const char *thing)
{
    const cr_guide *edit = find_edit(editor, id);
    if (edit && !cr_is_removal(edit) && editor->warnings)
        cr_guide_warn(editor->warnings, edit, "that %s was not built, so it is not moved", thing);
}

void cr_pass_over_missing_parts(const cr_village_editor *editor, uint64_t id, uint32_t houses,
                                const cr_village_layout *village)
{
    if (!village || !village->has_well)
        pass_over(editor, cr_well_id(id), "well");
    for (cr_building_role role = CR_ROLE_HOUSE; role < CR_BUILDING_ROLES; role++) {
        uint32_t most = role == CR_ROLE_HOUSE ? houses : role == CR_ROLE_DOCK ? CR_MAX_DOCKS : 1;
        for (uint32_t i = village ? cr_count_buildings(village, role) : 0; i < most; i++)
            pass_over(editor, cr_door_id(id, role, i), "building");
    }
}
