/* A rough course is planned first (course.h). The true roads and lanes along it (ways.h) make a
 * network, which each end joins by a footpath, found on a window of its own. */
#include "navigation/route.h"
#include "craton/endless_places.h"
#include "endless/ground.h"
#include "endless/places/course.h"
#include "endless/places/entrances.h"
#include "endless/places/ways.h"
#include "endless/scene.h"
#include "endless/villages/village.h"
#include "navigation/footpaths.h"
#include "props/dungeon_entrance.h"

/* Metres. */
static const double footpath_margin = 90; /* Round the straight way, in which one may wander. */
static const double same_place = 0.05;

typedef struct router {
    cr_query query;
    cr_vec2 origin; /* Of the course, the ways, the network and the legs. */
    cr_list course;
    cr_ways ways;
    cr_network network;
    cr_list legs[2]; /* cr_point, from each end to the network. */
} router;

/* What one footpath is found on, in metres from its raster's origin. */
typedef struct surroundings {
    cr_raster raster;
    cr_scratch memory;
    craton_scene *scene;
    cr_solids solids;
    cr_network network;
} surroundings;

static craton_status add_things(cr_query *query, cr_window window, surroundings *near)
{
    cr_cell_box box = window.box;
    for (uint32_t row = 0; row + 1 < box.rows; row += CR_TILE_SAMPLES) {
        for (uint32_t column = 0; column + 1 < box.columns; column += CR_TILE_SAMPLES) {
            cr_window part = {{box.left + column, box.top + row,
                               CR_MIN(box.columns - column, CR_TILE_SAMPLES + 1),
                               CR_MIN(box.rows - row, CR_TILE_SAMPLES + 1)},
                              0};
            CR_TRY(cr_add_window_things(query, part, near->raster.origin, near->scene));
        }
    }
    return CRATON_OK;
}

/* The ways are moved on a copy, so that they keep their bits. */
static craton_status move_network(const router *work, surroundings *near)
{
    cr_ways moved = work->ways;
    moved.points = CR_LIST(work->query.context, cr_point);
    craton_status status = cr_list_append(&moved.points, work->ways.points.items,
                                          work->ways.points.count, work->query.error);
    cr_shift_points(&moved.points, 0, cr_vec2_sub(work->origin, near->raster.origin));
    if (status == CRATON_OK)
        status = cr_network_build(&near->network, &moved, work->query.error);
    cr_list_release(&moved.points);
    return status;
}

static craton_status find_footpath(router *work, cr_vec2 from, cr_edge_spot spot,
                                   surroundings *near, cr_list *leg)
{
    cr_query *query = &work->query;
    cr_vec2 to = cr_vec2_step(work->origin, cr_point_xz(spot.at), 1);
    bool is_on_way = cr_vec2_distance(from, to) < work->network.index.edges[spot.edge].width / 2;
    cr_rect area = cr_rect_with(cr_rect_around(from, 0), to);
    cr_window window = cr_window_over(cr_rect_expand(area, is_on_way ? 1 : footpath_margin), 0);
    CR_TRY(cr_ground_raster(query, window, &near->memory, &near->raster));
    CR_TRY(craton_scene_create(query->context, &near->scene, query->error));
    if (!is_on_way)
        CR_TRY(add_things(query, window, near));
    CR_TRY(cr_solids_gather(near->scene, CRATON_NO_NODE, cr_raster_bounds(&near->raster),
                            &near->solids, query->error));
    CR_TRY(move_network(work, near));
    cr_footpath_goal any = {.network = &near->network, .component = CR_ANY_COMPONENT};
    CR_TRY(cr_find_footpath(&near->raster, &near->solids, cr_raster_to_local(&near->raster, from),
                            any, leg, query->error));
    cr_shift_points(leg, 0, cr_vec2_sub(near->raster.origin, work->origin));
    return CRATON_OK;
}

static craton_status is_a_village(cr_query *query, cr_vec2 at, bool *is_middle)
{
    cr_list villages;
    craton_status status = cr_find_villages(query, cr_rect_around(at, same_place), &villages);
    for (size_t i = 0; i < villages.count; i++)
        if (cr_vec2_distance(cr_endless_village_at(&villages, i)->middle, at) < same_place)
            *is_middle = true;
    cr_list_release(&villages);
    return status;
}

static craton_status move_to_threshold(cr_query *query, cr_vec2 *at)
{
    cr_list entrances;
    craton_status status = cr_find_entrances(query, cr_rect_around(*at, same_place), &entrances);
    if (entrances.count > 0) {
        const cr_endless_entrance *entrance = cr_entrance_at(&entrances, 0);
        *at = cr_vec2_step(entrance->at, cr_vec2_from_yaw(entrance->yaw), CR_ENTRANCE_THRESHOLD);
    }
    cr_list_release(&entrances);
    return status;
}

/* `*end` becomes where the leg starts. */
static craton_status find_leg(router *work, cr_vec2 *end, cr_list *leg)
{
    bool is_middle = false;
    CR_TRY(is_a_village(&work->query, *end, &is_middle));
    CR_TRY(move_to_threshold(&work->query, end));
    cr_edge_spot spot;
    if (!cr_network_nearest(&work->network, cr_vec2_sub(*end, work->origin), CR_LONGEST_FOOTPATH,
                            CR_ANY_COMPONENT, &spot))
        return CRATON_OK;
    if (is_middle) {
        *end = cr_vec2_step(work->origin, cr_point_xz(spot.at), 1);
        return cr_list_append(leg, &spot.at, 1, work->query.error);
    }
    surroundings near = {.memory = {.context = work->query.context}};
    craton_status status = find_footpath(work, *end, spot, &near, leg);
    craton_heightmap_release(near.raster.heightmap);
    cr_scratch_release(&near.memory);
    craton_scene_release(near.scene);
    cr_solids_release(&near.solids);
    cr_network_release(&near.network);
    return status;
}

static craton_status find_route(router *work, cr_vec2 ends[2], cr_list *route)
{
    const craton_endless_world *world = work->query.world;
    craton_error *error = work->query.error;
    CR_TRY(cr_plan_course(world, ends, &work->course, error));
    if (work->course.count == 0)
        return CRATON_OK;
    /* The ends too, since a track or a lane may be nearer to them than any draft. */
    cr_vec2 goal = cr_vec2_sub(ends[1], work->origin);
    CR_TRY(cr_list_append(route, &(cr_point){0}, 1, error));
    CR_TRY(cr_list_append(route, work->course.items, work->course.count, error));
    CR_TRY(cr_list_append(route, &(cr_point){goal.x, 0, goal.z}, 1, error));
    CR_TRY(cr_add_ways_along(world, route, work->origin, &work->ways, error));
    route->count = 0;
    CR_TRY(cr_network_build(&work->network, &work->ways, error));
    for (int i = 0; i < 2; i++) {
        CR_TRY(find_leg(work, &ends[i], &work->legs[i]));
        if (work->legs[i].count == 0)
            return CRATON_OK;
    }
    CR_TRY(cr_join_legs(&work->network, work->legs, route, error));
    cr_shift_points(route, 0, work->origin);
    /* To the bit, whatever frames they have been through. */
    for (size_t i = 0; i < 2 && route->count > 0; i++) {
        cr_point *end = (cr_point *)route->items + i * (route->count - 1);
        *end = (cr_point){ends[i].x, end->y, ends[i].z};
    }
    return CRATON_OK;
}

static craton_status check_ends(const cr_vec2 ends[2], craton_error *error)
{
    for (int i = 0; i < 2; i++) {
        craton_status status = cr_check_endless_square(ends[i], 0, error);
        if (status != CRATON_OK) {
            cr_prefix_error(error, "%s", i == 0 ? "start" : "goal");
            return status;
        }
    }
    double distance = cr_vec2_distance(ends[0], ends[1]);
    if (distance <= CRATON_MAX_ROUTE_DISTANCE)
        return CRATON_OK;
    return CR_FAIL(error, CRATON_ERROR_LIMIT,
                   "start and goal are %.0f m apart, past the limit of %d; route by way of "
                   "villages between them",
                   ceil(distance), CRATON_MAX_ROUTE_DISTANCE);
}

craton_status craton_endless_world_route(const craton_endless_world *world, const double *start,
                                         const double *goal, craton_buffer **points,
                                         craton_error *error)
{
    CR_REQUIRE_RESULT(points, error);
    CR_REQUIRE(world, error);
    CR_REQUIRE(start, error);
    CR_REQUIRE(goal, error);
    cr_vec2 ends[2] = {{start[0], start[1]}, {goal[0], goal[1]}};
    CR_TRY(check_ends(ends, error));
    cr_list route = CR_LIST(world->object.context, cr_point);
    router work = {.query = cr_query_begin(world, error),
                   .origin = ends[0],
                   .course = route,
                   .ways = cr_ways_begin(route.context),
                   .legs = {route, route}};
    craton_status status = find_route(&work, ends, &route);
    if (status == CRATON_OK && route.count > 0)
        status = cr_list_to_buffer(&route, points, error);
    cr_query_end(&work.query);
    cr_list_release(&route);
    cr_list_release(&work.course);
    cr_ways_release(&work.ways);
    cr_network_release(&work.network);
    cr_list_release(&work.legs[0]);
    cr_list_release(&work.legs[1]);
    return status;
}
