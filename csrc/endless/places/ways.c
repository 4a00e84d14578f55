#include "endless/places/ways.h"

#include "core/job.h"
#include "endless/roads.h"
#include "endless/roads/rivals.h"
#include "endless/villages/nodes.h"
#include "endless/villages/surface.h"
#include "endless/villages/village.h"
#include "props/bridge_deck.h"
#include "world/navigation/network.h"

/* Metres between the places on the course round which it looks, and how far. */
static const double stride = 100;
static const double reach = CR_CORRIDOR_RADIUS + 60;

typedef struct collector {
    cr_query query;
    cr_vec2 origin;
    cr_ways *ways;
    cr_map seen;
    cr_list doors; /* uint64_t */
} collector;

void cr_shift_points(cr_list *points, size_t first, cr_vec2 by)
{
    cr_point *items = points->items;
    for (size_t i = first; i < points->count; i++) {
        items[i].x += by.x;
        items[i].z += by.z;
    }
}

static bool is_seen(const collector *work, uint64_t id)
{
    return cr_map_find(&work->seen, id, 0) != CR_ABSENT;
}

static craton_status add_road(collector *work, const cr_endless_road *road)
{
    craton_error *error = work->query.error;
    const cr_features *own = &road->features;
    CR_TRY(cr_map_put(&work->seen, road->info.id, 0, 0, error));
    size_t first = work->ways->points.count;
    cr_point *points = cr_list_grow(&work->ways->points, own->road_point_count, error);
    if (!points)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < own->road_point_count; i++)
        points[i] = cr_point_load(own->road_points[i].position);
    for (size_t i = 0; i < own->bridge_count; i++)
        for (uint32_t k = 0; k < own->bridges[i].point_count; k++)
            points[own->bridges[i].first_point + k].y += CR_BRIDGE_PAVING_LIFT;
    cr_shift_points(&work->ways->points, first, cr_vec2_sub(road->origin, work->origin));
    cr_way way = {CRATON_NETWORK_ROAD, road->info.id, .width = road->info.width};
    return cr_ways_finish(work->ways, way, error);
}

static craton_status add_roads(collector *work, cr_rect area)
{
    cr_list roads;
    craton_status status = cr_find_roads(&work->query, area, &roads);
    for (size_t i = 0; i < roads.count && status == CRATON_OK; i++)
        if (!is_seen(work, cr_road_at(&roads, i)->info.id))
            status = add_road(work, cr_road_at(&roads, i));
    cr_list_release(&roads);
    return status;
}

static craton_status add_lanes(collector *work, const cr_endless_village *village,
                               const cr_village_surface *surface, cr_solids *solids)
{
    craton_error *error = work->query.error;
    const cr_village_nodes *nodes = NULL;
    CR_TRY(cr_get_village_nodes(&work->query, village, 0, &nodes));
    CR_TRY(cr_solids_gather(nodes->scene, CRATON_NO_NODE, cr_raster_bounds(&surface->raster),
                            solids, error));
    size_t first = work->ways->points.count;
    CR_TRY(cr_add_named_village_ways(work->ways, &surface->raster, solids, &surface->layout,
                                     &work->doors, error));
    cr_shift_points(&work->ways->points, first, cr_vec2_sub(nodes->origin, work->origin));
    return CRATON_OK;
}

/* With all its roads, since one that comes to it may do so by a junction with another. */
static craton_status add_village(collector *work, const cr_endless_village *village)
{
    CR_TRY(cr_map_put(&work->seen, village->seat.id, 0, 0, work->query.error));
    cr_village_surface surface;
    cr_solids solids = {0};
    craton_status status = cr_village_surface_begin(&work->query, village, 0, &surface);
    if (status == CRATON_OK)
        status = add_lanes(work, village, &surface, &solids);
    cr_solids_release(&solids);
    cr_village_surface_release(&surface);
    CR_TRY(status);
    return add_roads(work, village->bounds);
}

static craton_status add_near(collector *work, cr_vec2 at)
{
    cr_rect area = cr_rect_around(cr_vec2_step(work->origin, at, 1), reach);
    CR_TRY(add_roads(work, area));
    size_t seen = work->seen.count;
    cr_list villages;
    craton_status status = cr_find_villages(&work->query, area, &villages);
    for (size_t i = 0; i < villages.count && status == CRATON_OK; i++)
        if (!is_seen(work, cr_endless_village_at(&villages, i)->seat.id))
            status = add_village(work, cr_endless_village_at(&villages, i));
    cr_list_release(&villages);
    if (work->seen.count > seen)
        cr_query_end(&work->query);
    return status;
}

static craton_status follow(collector *work, const cr_list *course)
{
    const cr_point *points = course->items;
    cr_job job = cr_job_begin(work->query.context, "finding a route", course->count);
    cr_vec2 last = cr_point_xz(points[0]);
    CR_TRY(add_near(work, last));
    for (size_t i = 1; i < course->count; i++) {
        cr_vec2 to = cr_point_xz(points[i]);
        while (cr_vec2_distance(last, to) > stride) {
            last = cr_vec2_step(last, cr_vec2_direction(last, to), stride);
            CR_TRY(add_near(work, last));
        }
        CR_TRY(cr_job_advance(&job, 1, work->query.error));
    }
    return add_near(work, cr_point_xz(points[course->count - 1]));
}

craton_status cr_add_ways_along(const craton_endless_world *world, const cr_list *course,
                                cr_vec2 origin, cr_ways *ways, craton_error *error)
{
    craton_context *context = world->object.context;
    collector work = {cr_query_begin(world, error), origin, ways, .seen = {.context = context},
                      .doors = CR_LIST(context, uint64_t)};
    craton_status status = follow(&work, course);
    cr_query_end(&work.query);
    cr_map_release(&work.seen);
    cr_list_release(&work.doors);
    return status;
}
