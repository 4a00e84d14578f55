/* The water stage. */
#include "world/water.h"

#define OPTIONS craton_water_options
CR_OPTION_TABLE(water,
                CR_BOOL(rivers, 1),
                CR_OPTIONAL_INT(lakes, 0, 100000),
                CR_OPTIONAL_DOUBLE(catchment, 1, 1e15),
                CR_DOUBLE(river_width, 1, 0.1, 10),
                CR_DOUBLE(meander, 1, 0, 2),
                CR_DOUBLE(lake_depth, 1.5, 0.01, 1e6),
                CR_OPTIONAL_DOUBLE(lake_area, 0, 1e15))
#undef OPTIONS

static craton_status add_water(craton_world *world, const void *given, craton_error *error)
{
    (void)given;
    cr_water water = {.world = world,
                      .ground = world->heightmap,
                      .count = cr_heightmap_count(world->heightmap),
                      .heights = cr_heights(world->heightmap),
                      .job = cr_job_begin(world->object.context, "running water", 1)};
    water.kinds = cr_world_new_map(world, CRATON_WORLD_WATER, 1, error);
    water.levels = cr_world_new_map(world, CRATON_WORLD_WATER_LEVEL, sizeof(float), error);
    water.distances = cr_world_new_map(world, CRATON_WORLD_WATER_DISTANCE, sizeof(float), error);
    water.flow = cr_world_new_map(world, CRATON_WORLD_FLOW, sizeof(float), error);
    if (!water.kinds || !water.levels || !water.distances || !water.flow)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < water.count; i++) {
        water.kinds[i] = cr_world_has_sea(world) && (double)water.heights[i] < world->sea_level;
        water.levels[i] = water.kinds[i] ? (float)world->sea_level : 0;
        water.flow[i] = (float)(water.ground->spacing_x * water.ground->spacing_z);
    }
    return cr_water_measure(&water, error);
}

static const cr_stage stage = {CRATON_STAGE_WATER, "water", &water_table, .run = add_water};

craton_status craton_world_add_water(const craton_world *world, const craton_water_options *options,
                                     craton_world **result, craton_error *error)
{
    return cr_world_apply(NULL, world, &stage, options, NULL, result, error);
}
