#include "world/water/graph.h"

#include <string.h>

static void *items_of(const craton_world *world, craton_world_array array)
{
    craton_buffer *buffer = craton_world_buffer(world, array);
    return buffer ? buffer->data : NULL;
}

cr_water_graph cr_world_water_graph(const craton_world *world)
{
    return (cr_water_graph){.features = cr_world_features(world),
                            .rivers = items_of(world, CRATON_WORLD_RIVER_INFO),
                            .washes = items_of(world, CRATON_WORLD_WASH_INFO),
                            .lakes = items_of(world, CRATON_WORLD_LAKE_INFO)};
}

static uint32_t nearest_point(const craton_river *river, const craton_waypoint *all, cr_vec2 to)
{
    const craton_waypoint *points = all + river->first_point;
    uint32_t nearest = 0;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < river->point_count && least > 0; i++) {
        double distance = cr_vec2_distance(cr_vec2_xz(points[i].position), to);
        nearest = distance < least ? i : nearest;
        least = CR_MIN(distance, least);
    }
    return nearest;
}

static cr_vec2 mouth_of(const craton_river *river, const craton_waypoint *all)
{
    return cr_vec2_xz(all[river->first_point + river->point_count - 1].position);
}

static void prepend(int32_t *first, craton_river_info *info, size_t index)
{
    info->next_inflow = *first;
    *first = (int32_t)index;
}

/* From the last, so that each list comes out in order. */
static void link_rivers(const cr_water_graph *graph)
{
    const cr_features *all = &graph->features;
    for (size_t i = all->river_count; i-- > 0;) {
        const craton_river *river = &all->rivers[i];
        craton_river_info *info = &graph->rivers[i];
        if (river->out_of >= 0)
            graph->lakes[river->out_of].outflow = (int32_t)i;
        if (river->end == CRATON_RIVER_ENDS_IN_LAKE)
            prepend(&graph->lakes[river->into].first_inflow, info, i);
        if (river->end != CRATON_RIVER_ENDS_IN_RIVER)
            continue;
        prepend(&graph->rivers[river->into].first_inflow, info, i);
        info->confluence = (int32_t)nearest_point(&all->rivers[river->into], all->river_points,
                                                  mouth_of(river, all->river_points));
    }
}

static void link_washes(const cr_water_graph *graph)
{
    const cr_features *all = &graph->features;
    for (size_t i = all->wash_count; i-- > 0;) {
        const craton_river *wash = &all->washes[i];
        craton_river_info *info = &graph->washes[i];
        cr_vec2 mouth = mouth_of(wash, all->wash_points);
        if (wash->end == CRATON_RIVER_ENDS_IN_RIVER) {
            info->confluence =
                (int32_t)nearest_point(&all->rivers[wash->into], all->river_points, mouth);
        } else if (wash->end == CRATON_RIVER_ENDS_IN_WASH) {
            info->confluence =
                (int32_t)nearest_point(&all->washes[wash->into], all->wash_points, mouth);
            prepend(&graph->washes[wash->into].first_inflow, info, i);
        }
    }
}

static craton_status add_array(craton_world *world, craton_world_array array, const void *blank,
                               size_t size, size_t count, craton_error *error)
{
    cr_list items = {.context = world->object.context, .item_size = size};
    CR_TRY(cr_list_reserve(&items, count, error));
    for (; items.count < count; items.count++)
        memcpy((char *)items.items + items.count * size, blank, size);
    return cr_list_to_buffer(&items, &world->arrays[array], error);
}

craton_status cr_link_water(craton_world *world, craton_error *error)
{
    static const craton_river_info river = {
        .confluence = -1, .first_inflow = -1, .next_inflow = -1};
    static const craton_lake_info lake = {.outflow = -1, .first_inflow = -1};
    cr_features all = cr_world_features(world);
    CR_TRY(add_array(world, CRATON_WORLD_RIVER_INFO, &river, sizeof river, all.river_count, error));
    CR_TRY(add_array(world, CRATON_WORLD_WASH_INFO, &river, sizeof river, all.wash_count, error));
    CR_TRY(add_array(world, CRATON_WORLD_LAKE_INFO, &lake, sizeof lake, all.lake_count, error));
    cr_water_graph graph = {all, world->arrays[CRATON_WORLD_RIVER_INFO]->data,
                            world->arrays[CRATON_WORLD_WASH_INFO]->data,
                            world->arrays[CRATON_WORLD_LAKE_INFO]->data};
    link_rivers(&graph);
    link_washes(&graph);
    return CRATON_OK;
}
