/* The shortest way on a network of the links' drafts and the guides' roads, which is cheap. Only
 * the links on it are built. Those that get no road are dropped, and the search is made again. */
#include "endless/places/course.h"

#include "endless/roads.h"
#include "endless/roads/pinned.h"
#include "endless/villages/seats.h"
#include "navigation/shortest_route.h"

/* Metres round the ends' rectangle that are searched, in turn. */
static const double margins[] = {600, 4000};

/* Metres from a true road or lane to its draft or its seat. */
static const double draft_error = CR_MAX_PLANNED_REACH + 100;

typedef struct planner {
    cr_query query;
    const cr_vec2 *ends;
    cr_list links; /* One that is dropped becomes NULL. */
    cr_list seats, pinned;
    cr_ways ways; /* A draft's owner is its place in `links`, from 1. */
    cr_network network;
} planner;

static craton_status add_point(planner *work, cr_vec2 at)
{
    cr_vec2 local = cr_vec2_sub(at, work->ends[0]);
    return cr_list_append(&work->ways.points, &(cr_point){local.x, 0, local.z}, 1,
                          work->query.error);
}

static craton_status finish_way(planner *work, craton_network_edge_kind kind, uint64_t owner)
{
    return cr_ways_finish(&work->ways, (cr_way){kind, owner, .width = 1}, work->query.error);
}

/* A seat is a short way, so that a village with no links is on the network too. */
static craton_status add_drafts(planner *work)
{
    for (size_t i = 0; i < work->links.count; i++) {
        const cr_road_link *link = cr_link_at(&work->links, i);
        for (size_t k = 0; link && k < link->point_count; k++)
            CR_TRY(add_point(work, link->points[k]));
        if (link)
            CR_TRY(finish_way(work, CRATON_NETWORK_LANE, i + 1));
    }
    for (size_t i = 0; i < work->seats.count; i++) {
        cr_vec2 at = cr_seat_at(&work->seats, i)->at;
        CR_TRY(add_point(work, at));
        CR_TRY(add_point(work, (cr_vec2){at.x + 1, at.z}));
        CR_TRY(finish_way(work, CRATON_NETWORK_LANE, 0));
    }
    return CRATON_OK;
}

/* An end at a gate or a junction is led on to the nearest draft. */
static craton_status add_pinned_road(planner *work, const cr_endless_road *road)
{
    size_t count = road->features.road_point_count;
    for (size_t i = 0; i < count; i++)
        CR_TRY(add_point(work, cr_road_point(road, i)));
    CR_TRY(finish_way(work, CRATON_NETWORK_ROAD, 0));
    for (int side = 0; side < 2 && work->seats.count > 0; side++) {
        uint32_t end = side ? road->features.roads->end : road->features.roads->start;
        cr_vec2 at = cr_road_point(road, side ? count - 1 : 0);
        cr_edge_spot spot;
        if (end == CRATON_FREE_END || end == CRATON_SITE_END ||
            !cr_network_nearest(&work->network, cr_vec2_sub(at, work->ends[0]), draft_error,
                                CR_ANY_COMPONENT, &spot))
            continue;
        CR_TRY(add_point(work, at));
        CR_TRY(cr_list_append(&work->ways.points, &spot.at, 1, work->query.error));
        CR_TRY(finish_way(work, CRATON_NETWORK_LANE, 0));
    }
    return CRATON_OK;
}

static craton_status build_network(planner *work)
{
    work->ways.lines.count = work->ways.ends.count = work->ways.points.count = 0;
    CR_TRY(add_drafts(work));
    CR_TRY(cr_network_build(&work->network, &work->ways, work->query.error));
    if (work->pinned.count == 0)
        return CRATON_OK;
    for (size_t i = 0; i < work->pinned.count; i++) {
        const cr_roadworks *works = cr_roadworks_at(&work->pinned, i);
        for (size_t k = 0; k < works->road_count; k++)
            CR_TRY(add_pinned_road(work, &works->roads[k]));
    }
    return cr_network_build(&work->network, &work->ways, work->query.error);
}

/* On a query of its own, which lets go of the true ground. */
static craton_status has_road(const planner *work, const cr_road_link *link, bool *is_built)
{
    cr_query query = cr_query_begin(work->query.world, work->query.error);
    const cr_roadworks *works = NULL;
    craton_status status = cr_get_link_roads(&query, link, &works);
    *is_built = status == CRATON_OK && works->road_count > 0;
    cr_query_end(&query);
    return status;
}

static craton_status drop_unbuilt(planner *work, const cr_list *course, bool *has_dropped)
{
    const cr_road_link **links = (const cr_road_link **)work->links.items;
    const cr_point *points = course->items;
    uint64_t last = 0;
    for (size_t i = 0; i < course->count; i++) {
        cr_vec2 at = cr_vec2_lerp(cr_point_xz(points[i - (i > 0)]), cr_point_xz(points[i]), 0.5);
        cr_edge_spot spot;
        if (!cr_network_nearest(&work->network, at, 1, CR_ANY_COMPONENT, &spot))
            continue;
        uint64_t owner = work->network.index.edges[spot.edge].owner;
        if (owner == 0 || owner == last || !links[owner - 1])
            continue;
        last = owner;
        bool is_built = false;
        CR_TRY(has_road(work, links[owner - 1], &is_built));
        links[owner - 1] = is_built ? links[owner - 1] : NULL;
        *has_dropped = *has_dropped || !is_built;
    }
    return CRATON_OK;
}

static craton_status search_network(planner *work, cr_list *course)
{
    cr_edge_spot spots[2];
    for (int i = 0; i < 2; i++)
        if (!cr_network_nearest(&work->network, cr_vec2_sub(work->ends[i], work->ends[0]),
                                CR_LONGEST_FOOTPATH + draft_error, CR_ANY_COMPONENT, &spots[i]))
            return CRATON_OK;
    bool is_found = false;
    return cr_find_shortest_route(&work->network, spots[0], spots[1], course, &is_found,
                                  work->query.error);
}

static craton_status search_area(planner *work, cr_rect area, cr_list *course)
{
    cr_query *query = &work->query;
    CR_TRY(cr_find_links(query, area, 0, &work->links));
    CR_TRY(cr_find_seats(query, area, &work->seats));
    CR_TRY(cr_add_pinned_works(&query->world->drawn_roads, area, &work->pinned, query->error));
    CR_TRY(cr_add_pinned_works(&query->world->site_roads, area, &work->pinned, query->error));
    /* Each round but the last drops a link. */
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        course->count = 0;
        CR_TRY(build_network(work));
        CR_TRY(search_network(work, course));
        CR_TRY(drop_unbuilt(work, course, &has_dropped));
    }
    return CRATON_OK;
}

craton_status cr_plan_course(const craton_endless_world *world, const cr_vec2 ends[2],
                             cr_list *course, craton_error *error)
{
    craton_context *context = world->object.context;
    planner work = {.query = cr_query_begin(world, error),
                    .ends = ends,
                    .pinned = CR_LIST(context, const cr_roadworks *),
                    .ways = cr_ways_begin(context)};
    cr_rect between = cr_rect_with(cr_rect_around(ends[0], 0), ends[1]);
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < CR_COUNT(margins) && status == CRATON_OK && course->count == 0; i++) {
        status = search_area(&work, cr_rect_expand(between, margins[i]), course);
        cr_list_release(&work.links);
        cr_list_release(&work.seats);
        work.pinned.count = 0;
    }
    cr_query_end(&work.query);
    cr_list_release(&work.pinned);
    cr_ways_release(&work.ways);
    cr_network_release(&work.network);
    return status;
}
