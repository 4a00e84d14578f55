/* Roads and villages make the network. The spawn point then joins it by a footpath, and the dungeon
 * joins the part that the player can reach, so it is split anew after each. */
#include "world/navigation/network.h"

#include "core/job.h"
#include "navigation/footpaths.h"
#include "navigation/road_ways.h"
#include "navigation/village_ways.h"
#include "props/dungeon_entrance.h"
#include "raster/place_id.h"
#include "world/villages.h"

#include <string.h>

typedef struct builder {
    const craton_world *world;
    cr_raster raster;
    cr_navigation *made;
    cr_ways ways;
    cr_list ids; /* uint64_t */
    craton_error *error;
} builder;

static craton_status add_roads(builder *work)
{
    cr_features features = cr_world_features(work->world);
    const craton_road_info *info = cr_world_items(work->world, CRATON_WORLD_ROAD_INFO);
    const uint64_t *bridge_ids = cr_world_items(work->world, CRATON_WORLD_BRIDGE_IDS);
    cr_footpath_grid grid;
    cr_footpath_grid_begin(&work->raster, &work->made->solids, CR_FINE_FOOTPATH_CELL, &grid,
                           work->error);
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < features.road_count && status == CRATON_OK; i++) {
        cr_way way = {CRATON_NETWORK_ROAD, .owner = info[i].id};
        if (features.roads[i].start == CRATON_SITE_END)
            way.ends[0] = (cr_way_end){CRATON_NETWORK_SITE, info[i].start_place};
        if (features.roads[i].end == CRATON_SITE_END)
            way.ends[1] = (cr_way_end){CRATON_NETWORK_SITE, info[i].end_place};
        status = cr_add_road_ways(&work->ways, &grid, &features, i, way, bridge_ids);
    }
    cr_footpath_grid_release(&grid);
    return status;
}

craton_status cr_add_named_village_ways(cr_ways *ways, const cr_raster *raster,
                                        const cr_solids *solids, const cr_village_layout *village,
                                        cr_list *doors, craton_error *error)
{
    cr_village_ids ids = {.village = village->id};
    if (village->has_well && !cr_is_well_moved(village))
        ids.well = cr_well_id(village->id);
    doors->count = 0;
    const cr_building *buildings = village->buildings.items;
    for (size_t i = 0; i < village->buildings.count; i++) {
        uint64_t id = cr_door_id(village->id, buildings[i].role, buildings[i].number);
        CR_TRY(cr_list_append(doors, &id, 1, error));
    }
    ids.doors = doors->items;
    return cr_add_village_ways(ways, raster, solids, village, ids, error);
}

static craton_status add_villages(builder *work)
{
    size_t count = cr_world_features(work->world).village_count;
    cr_job job = cr_job_begin(work->world->object.context, "joining lanes", count);
    for (size_t i = 0; i < count; i++) {
        CR_TRY(cr_add_named_village_ways(&work->ways, &work->raster, &work->made->solids,
                                         cr_world_village(work->world, i), &work->ids,
                                         work->error));
        CR_TRY(cr_job_advance(&job, 1, work->error));
    }
    return CRATON_OK;
}

/* To the first of the goals that has a way. With none, the place is a node on its own. */
static craton_status add_footpath(builder *work, cr_vec2 from, cr_way_end place,
                                  const cr_footpath_goal *goals, size_t count)
{
    cr_list *points = &work->ways.points;
    size_t before = points->count;
    for (size_t i = 0; i < count && points->count == before; i++)
        CR_TRY(cr_find_footpath(&work->raster, &work->made->solids, from, goals[i], points,
                                work->error));
    if (points->count == before) {
        cr_point at = {from.x, cr_world_height_at(work->world, from.x, from.z), from.z};
        CR_TRY(cr_list_append(points, &at, 1, work->error));
    }
    cr_way way = {CRATON_NETWORK_FOOTPATH, place.place, CR_FOOTPATH_WIDTH, {place}};
    CR_TRY(cr_ways_finish(&work->ways, way, work->error));
    return cr_network_build(&work->made->network, &work->ways, work->error);
}

/* The part of the network that the spawn point is on, or the point itself if it is on none. */
static bool find_spawn(const cr_network *network, cr_footpath_goal *goal)
{
    const craton_network_node *nodes = cr_network_nodes(network);
    for (size_t i = 0; i < cr_network_node_count(network); i++) {
        if (nodes[i].kind != CRATON_NETWORK_SPAWN)
            continue;
        bool has_edges = network->first_link[i + 1] > network->first_link[i];
        *goal = (cr_footpath_goal){{nodes[i].position[0], nodes[i].position[2]},
                                   has_edges ? network : NULL,
                                   nodes[i].component};
        return true;
    }
    return false;
}

static craton_status add_footpaths(builder *work)
{
    const craton_world *world = work->world;
    const cr_network *network = &work->made->network;
    cr_footpath_goal goals[2] = {[1] = {.network = network, .component = CR_ANY_COMPONENT}};
    const double *spawn = cr_world_items(world, CRATON_WORLD_SPAWN);
    if (spawn && cr_world_count(world, CRATON_WORLD_SPAWN, 4 * sizeof *spawn) > 0) {
        cr_vec2 at = {spawn[0], spawn[2]};
        cr_way_end place = {CRATON_NETWORK_SPAWN, cr_place_id(CR_PLACE_SPAWN, 0)};
        CR_TRY(add_footpath(work, at, place, &goals[1], 1));
    }
    const craton_plot *entrance = cr_world_items(world, CRATON_WORLD_ENTRANCE);
    if (!entrance || cr_world_count(world, CRATON_WORLD_ENTRANCE, sizeof *entrance) == 0)
        return CRATON_OK;
    cr_vec2 middle = cr_vec2_xz(entrance->position);
    cr_vec2 threshold =
        cr_vec2_step(middle, cr_vec2_from_yaw((double)entrance->yaw), CR_ENTRANCE_THRESHOLD);
    cr_way_end place = {CRATON_NETWORK_DUNGEON, cr_place_id(CR_PLACE_DUNGEON, 0)};
    bool has_spawn = find_spawn(network, &goals[0]);
    return add_footpath(work, threshold, place, goals + !has_spawn, 1 + (size_t)has_spawn);
}

static craton_status build(builder *work, const craton_scene *scene)
{
    CR_TRY(cr_solids_gather(scene, cr_ground_group(scene), cr_raster_bounds(&work->raster),
                            &work->made->solids, work->error));
    CR_TRY(add_roads(work));
    CR_TRY(add_villages(work));
    CR_TRY(cr_network_build(&work->made->network, &work->ways, work->error));
    return add_footpaths(work);
}

craton_status cr_world_build_navigation(const craton_world *world, const craton_scene *scene,
                                        cr_navigation **navigation, craton_error *error)
{
    craton_context *context = world->object.context;
    builder work = {.world = world,
                    .raster = cr_world_raster(world),
                    .made = cr_allocate(context, 1, sizeof *work.made, error),
                    .ways = cr_ways_begin(context),
                    .ids = CR_LIST(context, uint64_t),
                    .error = error};
    if (!work.made)
        return CRATON_ERROR_MEMORY;
    *work.made = (cr_navigation){0};
    craton_status status = build(&work, scene);
    cr_ways_release(&work.ways);
    cr_list_release(&work.ids);
    if (status == CRATON_OK)
        *navigation = work.made;
    else
        cr_navigation_free(work.made);
    return status;
}

craton_node cr_ground_group(const craton_scene *scene)
{
    craton_node node = craton_scene_first_child(scene, CRATON_ROOT_NODE);
    while (node != CRATON_NO_NODE && strcmp(craton_scene_name(scene, node), "ground") != 0)
        node = craton_scene_next_sibling(scene, node);
    return node;
}
