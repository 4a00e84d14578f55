#include "endless/roads/network.h"

#include "endless/places/tracks.h"
#include "endless/roads/through_roads.h"

#include <string.h>

craton_status cr_find_roadworks(cr_query *query, cr_rect area, cr_list *works)
{
    CR_TRY(cr_find_through_roads(query, area, works));
    return cr_add_tracks(query, area, works);
}

static bool comes_into(const cr_endless_road *road, cr_rect area)
{
    cr_rect near = cr_rect_expand(area, road->info.width / 2 + CR_ROADSIDE);
    size_t count = cr_rect_touches(road->bounds, area) ? road->features.road_point_count : 0;
    for (size_t i = 0; i < count; i++)
        if (cr_rect_contains(near, cr_road_point(road, i)))
            return true;
    return false;
}

craton_status cr_find_roads(cr_query *query, cr_rect area, cr_list *roads)
{
    *roads = CR_LIST(query->context, const cr_endless_road *);
    cr_list works;
    craton_status status = cr_find_roadworks(query, area, &works);
    for (size_t i = 0; i < works.count; i++) {
        const cr_roadworks *own = cr_roadworks_at(&works, i);
        for (size_t k = 0; k < own->road_count && status == CRATON_OK; k++) {
            const cr_endless_road *road = &own->roads[k];
            if (comes_into(road, area))
                status = cr_list_append(roads, (const void *)&road, 1, query->error);
        }
    }
    cr_list_release(&works);
    return status;
}

cr_stored_roads cr_stored_roads_begin(craton_context *context)
{
    return (cr_stored_roads){CR_LIST(context, craton_road), CR_LIST(context, craton_road_info),
                             CR_LIST(context, craton_waypoint), CR_LIST(context, craton_bridge),
                             CR_LIST(context, uint64_t)};
}

craton_status cr_store_road(const cr_endless_road *road, cr_vec2 origin, cr_stored_roads *stored,
                            craton_error *error)
{
    const cr_features *own = &road->features;
    cr_vec2 by = cr_vec2_sub(road->origin, origin);
    craton_road record = *own->roads;
    record.first_point = (uint32_t)stored->points.count;
    craton_waypoint *points = cr_list_grow(&stored->points, own->road_point_count, error);
    if (!points)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < own->road_point_count; i++) {
        points[i] = own->road_points[i];
        points[i].position[0] = (float)((double)points[i].position[0] + by.x);
        points[i].position[2] = (float)((double)points[i].position[2] + by.z);
    }
    for (size_t i = 0; i < own->bridge_count; i++) {
        craton_bridge bridge = own->bridges[i];
        const craton_waypoint *deck = points + bridge.first_point;
        memcpy(bridge.start, deck->position, sizeof bridge.start);
        memcpy(bridge.end, deck[bridge.point_count - 1].position, sizeof bridge.end);
        bridge.road = (uint32_t)stored->roads.count;
        bridge.first_point += record.first_point;
        CR_TRY(cr_list_append(&stored->bridges, &bridge, 1, error));
    }
    CR_TRY(cr_list_append(&stored->bridge_ids, road->bridge_ids, own->bridge_count, error));
    CR_TRY(cr_list_append(&stored->infos, &road->info, 1, error));
    return cr_list_append(&stored->roads, &record, 1, error);
}

craton_status cr_store_roads(cr_query *query, cr_rect area, cr_vec2 origin, cr_stored_roads *stored)
{
    *stored = cr_stored_roads_begin(query->context);
    cr_list roads;
    craton_status status = cr_find_roads(query, area, &roads);
    for (size_t i = 0; i < roads.count && status == CRATON_OK; i++)
        status = cr_store_road(cr_road_at(&roads, i), origin, stored, query->error);
    cr_list_release(&roads);
    return status;
}

void cr_stored_roads_release(cr_stored_roads *stored)
{
    cr_list_release(&stored->roads);
    cr_list_release(&stored->infos);
    cr_list_release(&stored->points);
    cr_list_release(&stored->bridges);
    cr_list_release(&stored->bridge_ids);
}

void cr_set_road_features(const cr_stored_roads *stored, cr_features *features)
{
    features->roads = stored->roads.items;
    features->road_count = stored->roads.count;
    features->road_points = stored->points.items;
    features->road_point_count = stored->points.count;
    features->bridges = stored->bridges.items;
    features->bridge_count = stored->bridges.count;
}
