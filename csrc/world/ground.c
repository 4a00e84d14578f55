#include "world/ground.h"

#include "craton/world_ground.h"

#define OPTIONS craton_world_ground_options
CR_OPTION_TABLE(world_ground, CR_BOOL(skirt, true), CR_OPTIONAL_DOUBLE(max_error, 0, 1e6),
                CR_DOUBLE(color_error, 0.05, 0.004, 1))
#undef OPTIONS

static craton_status make_ground(craton_world *world, const void *given, craton_error *error)
{
    (void)given;
    uint8_t *colors = cr_world_new_map(world, CRATON_WORLD_COLORS, 3, error);
    return colors ? cr_ground_paint(world, colors, error) : CRATON_ERROR_MEMORY;
}

static const cr_stage stage = {CRATON_STAGE_GROUND, "ground", &world_ground_table, .run = make_ground};

craton_status craton_world_add_ground(const craton_world *world,
                                      const craton_world_ground_options *options, craton_world **result,
                                      craton_error *error)
{
    return cr_world_apply(NULL, world, &stage, options, NULL, result, error);
}

double craton_world_ground_error(const craton_world *world)
{
    (void)world;
    return 0;
}

uint64_t craton_world_ground_triangle_count(const craton_world *world)
{
    return world ? 2 * (uint64_t)(world->heightmap->width - 1) * (world->heightmap->height - 1) : 0;
}
