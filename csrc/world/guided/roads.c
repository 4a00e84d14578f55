/* The twin's roads are laid again on this world's ground, and mended where they must be. Then come
 * the drawn roads, the links of villages and sites, and the edits. The ground starts as the twin's
 * roads left it, and is reworked only where something differs. The algorithms are in roads/plan/.
 */
#include "world/guided/roads.h"

#include "guides/messages.h"
#include "roads/deck.h"
#include "roads/fine_grading.h"
#include "roads/plan/links.h"
#include "roads/plan/listing.h"
#include "roads/plan/yielding.h"
#include "style/naming.h"
#include "world/guided/road_edits.h"
#include "world/guided/road_guides.h"
#include "world/guided/road_links.h"
#include "world/guided/run.h"
#include "world/road_info.h"
#include "world/roads.h"
#include "world/snap_to_ground.h"
#include "world/villages.h"

/* How often stretches that grading leaves too steep are routed again. */
enum { MAX_RETRIES = 8 };

static craton_status read_twin(cr_road_work *work)
{
    const craton_world *twin = cr_world_unguided(work->world);
    cr_features old = cr_world_features(twin);
    uint32_t *villages =
        cr_scratch_allocate(&work->memory, old.village_count, sizeof *villages, work->error);
    bool *is_removed =
        villages ? cr_scratch_allocate(&work->memory, old.road_count, sizeof(bool), work->error)
                 : NULL;
    if (!is_removed)
        return CRATON_ERROR_MEMORY;
    work->held = (cr_held_network){.raster = cr_world_raster(twin->previous),
                                   .features = old,
                                   .infos = cr_world_items(twin, CRATON_WORLD_ROAD_INFO),
                                   .bridge_ids = cr_world_items(twin, CRATON_WORLD_BRIDGE_IDS),
                                   .villages = villages,
                                   .is_removed = is_removed};
    for (size_t i = 0; i < old.village_count; i++)
        villages[i] = cr_world_village_index(work->world, cr_world_village(twin, i)->id);
    for (size_t i = 0; work->held.infos && i < old.road_count; i++)
        is_removed[i] = cr_is_removal(cr_world_edit(work->world, work->held.infos[i].id));
    return CRATON_OK;
}

static craton_status lay_roads(cr_road_work *work)
{
    cr_road_plan *plan = &work->plan;
    CR_TRY(cr_read_road_guides(work));
    CR_TRY(cr_draft_drawn_roads(plan, &work->drawn));
    CR_TRY(cr_lay_held_roads(plan, &work->held, &work->drawn));
    CR_TRY(cr_lay_drawn_roads(plan, &work->drawn));
    cr_plan_find_parts(plan);
    CR_TRY(cr_tie_loose_ends(plan));
    cr_drop_bypasses(plan);
    cr_plan_find_parts(plan);
    CR_TRY(cr_link_guided_places(work));
    CR_TRY(cr_move_roads_and_bridges(work));
    return cr_tie_loose_ends(plan);
}

static craton_status take_twins_ground(cr_road_work *work)
{
    craton_world *world = work->world;
    const craton_world *twin = cr_world_unguided(world);
    const craton_buffer *mask = twin->arrays[CRATON_WORLD_ROAD_MASK];
    CR_TRY(cr_world_own_heights(world, work->error));
    memcpy(cr_heights(world->heightmap), cr_heights(twin->heightmap),
           world->heightmap->heights->size);
    CR_TRY(cr_buffer_copy(world->object.context, mask->data, mask->size, 1,
                          &world->arrays[CRATON_WORLD_ROAD_MASK], work->error));
    work->rework.built = world->heightmap;
    work->rework.mask = world->arrays[CRATON_WORLD_ROAD_MASK]->data;
    return cr_rework_begin(&work->rework, &work->plan, &work->held);
}

static craton_status build_ground(cr_road_work *work)
{
    CR_TRY(take_twins_ground(work));
    CR_TRY(cr_rework_ground(&work->rework, &work->plan));
    for (int i = 0; i < MAX_RETRIES && work->rework.steep.count > 0; i++) {
        CR_TRY(cr_avoid_steep_places(&work->rework, &work->plan));
        CR_TRY(cr_tie_loose_ends(&work->plan));
        CR_TRY(cr_rework_ground(&work->rework, &work->plan));
    }
    CR_TRY(cr_warn_of_road_guides(work));
    CR_TRY(cr_remove_bridges_and_pieces(work));
    return cr_rework_ground(&work->rework, &work->plan);
}

/* A road that is named after a village follows a change of that name. */
static void name_held_road(const cr_road_work *work, uint32_t index, craton_road_info *info)
{
    const cr_held_network *held = &work->held;
    memcpy(info->name, held->infos[index].name, sizeof info->name);
    const uint32_t ends[2] = {held->features.roads[index].start, held->features.roads[index].end};
    for (int i = 0; i < 2; i++) {
        if (ends[i] == CRATON_JUNCTION || held->villages[ends[i]] == CR_NO_INDEX)
            continue;
        craton_road_info old = {0};
        cr_name_road(&old, held->features.villages[ends[i]].name);
        if (strcmp(old.name, held->infos[index].name) == 0)
            cr_name_road(info, cr_world_village(work->world, held->villages[ends[i]])->name);
    }
}

static craton_road_info describe(const cr_road_work *work, const cr_road_line *line)
{
    const craton_world *world = work->world;
    const cr_road_source *source = &line->source;
    craton_road_info info = {
        .id = source->id, .width = source->width, .max_grade = source->max_grade};
    uint64_t *places[2] = {&info.start_place, &info.end_place};
    const char *place_name = NULL;
    for (int end = 1; end >= 0; end--) {
        uint32_t index = line->ends[end].place;
        if (line->ends[end].kind == CR_END_VILLAGE) {
            *places[end] = cr_world_village(world, index)->id;
            place_name = cr_world_village(world, index)->name;
        } else if (line->ends[end].kind == CR_END_SITE) {
            *places[end] = work->plan.features.sites[index].id;
            place_name = world->guides->items[work->plan.features.sites[index].guide].name;
        }
    }
    const cr_guide *guide = cr_guide_of_source(work, source);
    if (source->held != CR_NO_INDEX)
        name_held_road(work, source->held, &info);
    else if (!guide)
        cr_name_road(&info, place_name);
    else if (guide->name)
        cr_fit_name(info.name, sizeof info.name, guide->name);
    return info;
}

/* The twin measured its roads before their points were rounded. */
static void keep_length(const cr_road_work *work, const cr_road_line *line, craton_road *road)
{
    if (line->source.held == CR_NO_INDEX)
        return;
    const craton_road *old = &work->held.features.roads[line->source.held];
    bool is_whole = old->point_count == line->nodes.count;
    for (size_t i = 0; i < line->nodes.count; i++)
        is_whole &= cr_line_nodes(line)[i].is_held;
    road->length = is_whole ? old->length : road->length;
}

static craton_status list_roads(cr_road_work *work, cr_road_set *set, cr_list *infos,
                                cr_list *bridge_ids, cr_list *joints)
{
    for (size_t slot = 0; slot < work->plan.lines.count; slot++) {
        const cr_road_line *line = cr_plan_line(&work->plan, slot);
        if (line->nodes.count == 0)
            continue;
        craton_road_info info = describe(work, line);
        CR_TRY(cr_list_append(infos, &info, 1, work->error));
        CR_TRY(cr_list_line(&work->plan, line, set, joints, bridge_ids));
        keep_length(work, line, (craton_road *)set->roads.items + set->roads.count - 1);
    }
    cr_roads_details *details = cr_allocate(set->roads.context, 1, sizeof *details, work->error);
    if (!details)
        return CRATON_ERROR_MEMORY;
    *details = (cr_roads_details){0};
    work->world->details = details;
    craton_buffer **arrays = work->world->arrays;
    CR_TRY(cr_list_to_buffer(joints, &details->joints, work->error));
    CR_TRY(cr_list_to_buffer(infos, &arrays[CRATON_WORLD_ROAD_INFO], work->error));
    CR_TRY(cr_list_to_buffer(bridge_ids, &arrays[CRATON_WORLD_BRIDGE_IDS], work->error));
    CR_TRY(cr_list_to_buffer(&set->roads, &arrays[CRATON_WORLD_ROADS], work->error));
    CR_TRY(cr_list_to_buffer(&set->points, &arrays[CRATON_WORLD_ROAD_POINTS], work->error));
    return cr_list_to_buffer(&set->bridges, &arrays[CRATON_WORLD_BRIDGES], work->error);
}

static craton_status store_roads(cr_road_work *work)
{
    craton_context *context = work->memory.context;
    cr_road_set set = cr_road_set_begin(context);
    cr_list infos = CR_LIST(context, craton_road_info);
    cr_list bridge_ids = CR_LIST(context, uint64_t);
    cr_list joints = CR_LIST(context, uint8_t);
    craton_status status = list_roads(work, &set, &infos, &bridge_ids, &joints);
    cr_road_set_release(&set);
    cr_list_release(&infos);
    cr_list_release(&bridge_ids);
    cr_list_release(&joints);
    return status;
}

static craton_status warn_of_grades(cr_road_work *work)
{
    const craton_world *world = work->world;
    cr_features roads = cr_world_features(world);
    cr_steep_spots spots = {.places = CR_LIST(world->object.context, cr_vec2)};
    double steepest = 0;
    craton_status status = CRATON_OK;
    for (size_t slot = 0, i = 0; slot < work->plan.lines.count && status == CRATON_OK; slot++) {
        const cr_road_line *line = cr_plan_line(&work->plan, slot);
        if (line->nodes.count == 0)
            continue;
        cr_features one = cr_one_road(&roads, i++);
        double limit = line->source.max_grade;
        status = cr_roads_find_steep_spots(world->heightmap, &one, limit, &spots, work->error);
        const cr_guide *guide = cr_guide_of_source(work, &line->source);
        if (status == CRATON_OK && guide && spots.steepest > limit)
            cr_guide_warn(world->object.context, guide, "it " CR_STEEP_ROAD_WARNING, spots.steepest,
                          limit);
        else if (status == CRATON_OK)
            steepest = CR_MAX(steepest, guide ? 0 : spots.steepest);
    }
    cr_list_release(&spots.places);
    if (status == CRATON_OK && steepest > work->plan.params.max_grade)
        cr_warn(world->object.context, "a road " CR_STEEP_ROAD_WARNING, steepest,
                work->plan.params.max_grade);
    return status;
}

static craton_status build(cr_road_work *work)
{
    CR_TRY(cr_road_plan_begin(&work->plan));
    CR_TRY(read_twin(work));
    CR_TRY(lay_roads(work));
    CR_TRY(cr_job_advance(work->plan.job, 1, work->error));
    CR_TRY(build_ground(work));
    CR_TRY(store_roads(work));
    CR_TRY(cr_world_snap_to_ground(work->world, work->plan.params.max_grade, work->error));
    CR_TRY(cr_job_advance(work->plan.job, 1, work->error));
    return warn_of_grades(work);
}

craton_status cr_build_guided_roads(craton_world *world, const cr_road_params *params,
                                    craton_error *error)
{
    craton_context *context = world->object.context;
    cr_job job = cr_job_begin(context, "building roads", 2);
    cr_road_work work = {.world = world,
                         .plan = {.raster = cr_world_raster(world->previous),
                                  .features = cr_world_features(world->previous),
                                  .params = *params,
                                  .job = &job,
                                  .error = error},
                         .drawn = cr_drawn_roads_begin(context),
                         .guides = CR_LIST(context, const cr_guide *),
                         .memory = {.context = context},
                         .error = error};
    craton_status status = build(&work);
    cr_road_plan_release(&work.plan);
    cr_drawn_roads_release(&work.drawn);
    cr_list_release(&work.guides);
    cr_rework_release(&work.rework);
    cr_scratch_release(&work.memory);
    return status;
}
