#include "endless/area/waters.h"

#include "endless/water.h"
#include "world/excerpt.h"

#include <stdio.h>

typedef struct water_lists {
    cr_waters found;
    cr_water_bodies bodies;
    cr_list river_infos, lake_infos;
} water_lists;

/* Moves it to the nearest sample of its surface, and says whether the map has one. */
static bool place_on_map(const cr_raster *raster, cr_rect bounds, craton_lake *lake)
{
    const craton_heightmap *ground = raster->heightmap;
    size_t first = cr_sample_at(ground, bounds.west, bounds.north);
    size_t last = cr_sample_at(ground, bounds.east, bounds.south);
    cr_vec2 deepest = cr_vec2_xz(lake->position);
    double least = HUGE_VAL;
    for (size_t row = first / ground->width; row <= last / ground->width; row++) {
        for (size_t column = first % ground->width; column <= last % ground->width; column++) {
            size_t i = row * ground->width + column;
            if (raster->water[i] != CRATON_WATER_LAKE ||
                raster->water_level[i] != lake->position[1])
                continue;
            cr_vec2 at = {cr_x_of(ground, (double)column), cr_z_of(ground, (double)row)};
            if (cr_vec2_distance(at, deepest) < least) {
                least = cr_vec2_distance(at, deepest);
                lake->position[0] = (float)at.x;
                lake->position[2] = (float)at.z;
            }
        }
    }
    return least < HUGE_VAL;
}

static craton_status describe_lakes(const craton_world *world, cr_vec2 origin, water_lists *lists,
                                    craton_error *error)
{
    cr_raster raster = cr_world_raster(world);
    craton_lake *lakes = lists->bodies.lakes.items;
    for (size_t i = 0; i < lists->found.lakes.count; i++) {
        const cr_lake *lake = cr_lake_at(&lists->found, i);
        cr_rect bounds = {lake->bounds.west - origin.x, lake->bounds.north - origin.z,
                          lake->bounds.east - origin.x, lake->bounds.south - origin.z};
        if (!place_on_map(&raster, bounds, &lakes[i]))
            continue;
        lakes[lists->lake_infos.count] = lakes[i];
        craton_lake_info info = {.id = lake->id, .outflow = -1, .first_inflow = -1};
        (void)snprintf(info.name, sizeof info.name, "%s", lake->name);
        CR_TRY(cr_list_append(&lists->lake_infos, &info, 1, error));
    }
    lists->bodies.lakes.count = lists->lake_infos.count;
    return CRATON_OK;
}

static craton_status describe_rivers(water_lists *lists, cr_list *links, craton_error *error)
{
    for (size_t i = 0; i < lists->found.reaches.count; i++) {
        const cr_reach *reach = cr_reach_at(&lists->found, i);
        craton_river_info info = {
            .id = reach->river.id, .confluence = -1, .first_inflow = -1, .next_inflow = -1};
        (void)snprintf(info.name, sizeof info.name, "%s", reach->name);
        CR_TRY(cr_list_append(&lists->river_infos, &info, 1, error));
        CR_TRY(cr_list_append(links, &(cr_river_links){reach->into, reach->out_of}, 1, error));
    }
    return CRATON_OK;
}

static craton_status add_waters(cr_query *query, const craton_area *area, craton_world *world,
                                water_lists *lists, cr_list *river_links)
{
    craton_error *error = query->error;
    CR_TRY(cr_find_waters(query, cr_window_bounds(area->window), &lists->found));
    CR_TRY(cr_store_waters(&lists->found, area->origin, &lists->bodies, error));
    CR_TRY(describe_lakes(world, area->origin, lists, error));
    CR_TRY(describe_rivers(lists, river_links, error));
    craton_buffer **arrays = world->arrays;
    CR_TRY(cr_list_to_buffer(&lists->bodies.rivers, &arrays[CRATON_WORLD_RIVERS], error));
    CR_TRY(
        cr_list_to_buffer(&lists->bodies.river_points, &arrays[CRATON_WORLD_RIVER_POINTS], error));
    CR_TRY(cr_list_to_buffer(&lists->river_infos, &arrays[CRATON_WORLD_RIVER_INFO], error));
    CR_TRY(cr_list_to_buffer(&lists->bodies.lakes, &arrays[CRATON_WORLD_LAKES], error));
    return cr_list_to_buffer(&lists->lake_infos, &arrays[CRATON_WORLD_LAKE_INFO], error);
}

craton_status cr_add_area_waters(cr_query *query, const craton_area *area, craton_world *world,
                                 cr_list *river_links)
{
    water_lists lists = {.bodies = cr_water_bodies_begin(query->context),
                         .river_infos = CR_LIST(query->context, craton_river_info),
                         .lake_infos = CR_LIST(query->context, craton_lake_info)};
    craton_status status = add_waters(query, area, world, &lists, river_links);
    cr_waters_release(&lists.found);
    cr_water_bodies_release(&lists.bodies);
    cr_list_release(&lists.river_infos);
    cr_list_release(&lists.lake_infos);
    return status;
}
