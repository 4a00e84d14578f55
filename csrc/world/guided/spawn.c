/* The spawn point is a guide's, or else the twin's, which follows its village. If the dungeon can
 * then not be walked to, whichever of the two is free moves as little as it can. Plants never stand
 * in the way: they are felled. */
#include "world/guided/spawn.h"

#include "craton/guides_cover.h"
#include "craton/world_dungeon.h"
#include "craton/world_spawn.h"
#include "guides/messages.h"
#include "props/dungeon_entrance.h"
#include "raster/open_ground.h"
#include "world/dungeon.h"
#include "world/guided/dungeon.h"
#include "world/guided/request.h"
#include "world/guided/run.h"
#include "world/plants.h"
#include "world/spawn_site.h"
#include "world/villages.h"

/* Room for a body, which is the least that the planner asks, and room to look round in. */
static const cr_open_ground least_ground = {0.39, 0.7}, good_ground = {1.5, 0.25};
/* Metres. */
static const double clearing_radius = 5;
static const double village_reach = 60; /* From its edge, within which the spawn point is by it. */
static const double short_move = 100;

enum {
    SOLID = CR_FOOTPRINT_WATER | CR_FOOTPRINT_BUILDING | CR_FOOTPRINT_BORDER | CR_FOOTPRINT_FIXTURE
};

typedef struct spawning {
    craton_world *world;
    const craton_world *twin;
    const double *old; /* The twin's. */
    cr_place_request request, dungeon;
    bool is_pinned, is_dungeon_pinned;
    cr_scratch memory;
    cr_clearance clearance;
    cr_walkable walkable;
    cr_vec2 at;
    cr_vec2 goal; /* The entrance, before it is moved to be within a walk. */
} spawning;

static bool is_same(cr_vec2 a, cr_vec2 b)
{
    return a.x == b.x && a.z == b.z;
}

static cr_vec2 old_place(const spawning *work)
{
    return (cr_vec2){work->old[0], work->old[2]};
}

/* Stays if a body fits there. */
static bool settle(const spawning *work, cr_vec2 *at)
{
    return cr_find_open_ground(&work->clearance, least_ground, at);
}

/* False if there is no ground for it. */
static bool hold(spawning *work)
{
    cr_features before = cr_world_features(work->twin);
    cr_features now = cr_world_features(work->world);
    work->at = old_place(work);
    double old_gap;
    double gap;
    const craton_settlement *home = cr_nearest_village(&before, work->at, &old_gap);
    cr_nearest_village(&now, work->at, &gap);
    bool was_in_the_wild = home && old_gap > village_reach;
    if (gap <= village_reach || was_in_the_wild || now.village_count == 0)
        return settle(work, &work->at);
    uint64_t id = home ? cr_world_village(work->twin, (size_t)(home - before.villages))->id : 0;
    uint32_t moved = cr_world_village_index(work->world, id);
    if (moved == CR_ABSENT)
        return cr_find_spawn_site(work->world, &work->clearance, &work->at);
    work->at = cr_outside_gate(work->world, &now.villages[moved]);
    return cr_find_open_ground(&work->clearance, good_ground, &work->at) || settle(work, &work->at);
}

static void choose(spawning *work)
{
    const craton_spawn_options *options = (const void *)work->world->options;
    const craton_context *context = work->memory.context;
    if (work->request.guide) {
        work->at = cr_rect_clamp(work->clearance.bounds, work->request.at);
        if (!settle(work, &work->at))
            cr_guide_warn(context, work->request.guide, "there is no dry, gentle ground for it");
        cr_warn_if_request_missed(work->world, work->request, work->at, options->position,
                                  "dry, gentle ground with nothing solid on it");
    } else if (work->is_pinned) {
        work->at = old_place(work);
        if (!cr_is_clear(&work->clearance, work->at.x, work->at.z, 0,
                         CR_FOOTPRINT_WATER | CR_FOOTPRINT_BUILDING))
            cr_warn(context, "the spawn point (%g, %g) is in water or a building", work->at.x,
                    work->at.z);
    } else if (!hold(work)) {
        work->at = old_place(work);
        cr_warn(context, "there is no open, dry, gentle ground for the spawn point");
    }
}

static const craton_plot *entrance_of(const craton_world *world)
{
    return craton_world_dungeon(world) ? cr_world_items(world, CRATON_WORLD_ENTRANCE) : NULL;
}

/* The twin's spawn stage may have moved its entrance. */
static craton_status follow_twin_entrance(spawning *work, craton_error *error)
{
    const craton_plot *old = entrance_of(work->twin);
    if (work->is_dungeon_pinned || !old || !work->twin->arrays[CRATON_WORLD_ENTRANCE] ||
        !entrance_of(work->world))
        return CRATON_OK;
    cr_vec2 at = cr_vec2_xz(old->position);
    bool is_found = false;
    CR_TRY(cr_find_entrance_near(work->world, cr_dungeon_extent(work->world), NULL, &at, &is_found,
                                 error));
    return is_found ? cr_put_entrance(work->world, at, old, error) : CRATON_OK;
}

static craton_status begin_walk(spawning *work, const craton_world *world, double max_grade,
                                cr_walkable *walkable, craton_error *error)
{
    cr_raster raster = cr_world_raster(world);
    cr_features features = cr_world_features(world);
    return cr_walkable_begin(&raster, &features, max_grade, &work->memory, walkable, error);
}

static bool leads_to_dungeon(const void *data, cr_vec2 at)
{
    const spawning *work = data;
    return cr_is_open_ground(&work->clearance, at, good_ground) &&
           cr_can_walk(&work->walkable, at, work->goal);
}

/* Sets `is_joined` if one of the two could move to the other's land. */
static craton_status join(spawning *work, craton_plot entrance, bool *is_joined,
                          craton_error *error)
{
    cr_vec2 door = cr_vec2_xz(entrance.position);
    work->goal = door;
    bool can_dungeon_move = false;
    cr_walk_constraint walk = {&work->walkable, work->at, 2 * CR_ENTRANCE_RADIUS};
    if (!work->is_dungeon_pinned)
        CR_TRY(cr_find_entrance_near(work->world, cr_dungeon_extent(work->world), &walk, &door,
                                     &can_dungeon_move, error));
    double dungeon_move = cr_vec2_distance(door, cr_vec2_xz(entrance.position));
    double reach = can_dungeon_move ? CR_MIN(dungeon_move, short_move) : short_move;
    *is_joined = true;
    if (!work->is_pinned && cr_find_place(leads_to_dungeon, work, reach, &work->at))
        return CRATON_OK;
    if (can_dungeon_move)
        return cr_put_entrance(work->world, door, &entrance, error);
    *is_joined = !work->is_pinned && cr_find_spawn_site_near(work->world, &work->clearance,
                                                             &work->walkable, &entrance, &work->at);
    return CRATON_OK;
}

static craton_status warn_if_parted(spawning *work, cr_vec2 goal, craton_error *error)
{
    CR_TRY(begin_walk(work, work->world, CR_STEEPEST_WALK, &work->walkable, error));
    if (cr_can_walk(&work->walkable, work->at, goal))
        return CRATON_OK;
    const cr_guide *guide = work->request.guide ? work->request.guide : work->dungeon.guide;
    cr_warn(work->memory.context,
            "%s%swater or cliffs part the spawn point (%.0f, %.0f) from the dungeon's entrance "
            "(%.0f, %.0f); put them on the same land, or draw a road between them",
            guide ? cr_label_of_guide(guide).text : "", guide ? ": " : "", work->at.x, work->at.z,
            goal.x, goal.z);
    return CRATON_OK;
}

static craton_status reach_dungeon(spawning *work, craton_error *error)
{
    const craton_plot *entrance = entrance_of(work->world);
    if (!entrance)
        return CRATON_OK;
    double max_grade = cr_dungeon_walk_grade(work->world);
    cr_vec2 goal = cr_vec2_xz(entrance->position);
    CR_TRY(begin_walk(work, work->world, max_grade, &work->walkable, error));
    if (cr_can_walk(&work->walkable, work->at, goal))
        return CRATON_OK;

    /* Where the twin found no gentle way either, no guide is the cause. */
    const craton_plot *old = entrance_of(work->twin);
    if (old && is_same(goal, cr_vec2_xz(old->position)) && is_same(work->at, old_place(work))) {
        cr_walkable before;
        CR_TRY(begin_walk(work, work->twin, max_grade, &before, error));
        if (!cr_can_walk(&before, work->at, goal))
            return warn_if_parted(work, goal, error);
    }
    bool is_joined = false;
    CR_TRY(join(work, *entrance, &is_joined, error));
    return is_joined ? CRATON_OK : warn_if_parted(work, goal, error);
}

static double yaw_of(const spawning *work)
{
    const craton_spawn_options *options = (const void *)work->world->options;
    if (work->request.yaw != CRATON_AUTO)
        return work->request.yaw;
    if (options->yaw != CRATON_AUTO)
        return options->yaw;
    double gap;
    cr_features features = cr_world_features(work->world);
    cr_nearest_village(&features, work->at, &gap);
    /* A village that is drawn far away does not turn the player. */
    bool is_held = !work->request.guide && is_same(work->at, old_place(work));
    return is_held && gap > village_reach ? work->old[3] : cr_spawn_yaw(work->world, work->at);
}

static craton_status place(spawning *work, craton_error *error)
{
    CR_TRY(follow_twin_entrance(work, error));
    if (work->request.is_removed)
        return CRATON_OK;
    unsigned kinds = work->request.guide ? SOLID : CR_FOOTPRINT_ALL & ~CR_FOOTPRINT_PLANT;
    CR_TRY(cr_world_obstacles(work->world, kinds, &work->memory, &work->clearance, error));
    choose(work);
    CR_TRY(reach_dungeon(work, error));
    cr_vec2 at = work->at;
    CR_TRY(cr_world_fell_plants(work->world, at, least_ground.radius, clearing_radius, error));
    double spawn[4] = {at.x, cr_world_height_at(work->world, at.x, at.z), at.z, yaw_of(work)};
    return cr_buffer_copy(work->memory.context, spawn, 1, sizeof spawn,
                          &work->world->arrays[CRATON_WORLD_SPAWN], error);
}

craton_status cr_place_guided_spawn(craton_world *world, craton_error *error)
{
    const craton_spawn_options *options = (const void *)world->options;
    const craton_world *dungeon = craton_world_after(world, CRATON_STAGE_DUNGEON);
    const craton_world_dungeon_options *level = dungeon ? (const void *)dungeon->options : NULL;
    spawning work = {.world = world,
                     .twin = cr_world_unguided(world),
                     .old = cr_world_items(cr_world_unguided(world), CRATON_WORLD_SPAWN),
                     .request = cr_world_request(world, CR_PLACE_SPAWN),
                     .dungeon = cr_world_request(world, CR_PLACE_DUNGEON),
                     .memory = {.context = world->object.context}};
    work.is_pinned = work.request.guide || options->position[0] != CRATON_AUTO;
    work.is_dungeon_pinned = work.dungeon.guide || (level && level->position[0] != CRATON_AUTO);
    craton_status status = place(&work, error);
    cr_scratch_release(&work.memory);
    return status;
}

craton_status cr_add_spawn_layout(const craton_world *own, const craton_world *whole,
                                  cr_guide_builder *layout, craton_error *error)
{
    (void)whole;
    const double *spawn = cr_world_items(own, CRATON_WORLD_SPAWN);
    if (!spawn)
        return CRATON_OK;
    craton_spawn_guide_options guide = {.struct_size = sizeof guide,
                                        .at = {spawn[0], spawn[2]},
                                        .yaw = spawn[3],
                                        .approximate = true};
    return cr_add_guide(layout, CRATON_GUIDE_SPAWN, &guide, error);
}
