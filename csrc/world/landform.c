#include "craton/world_landform.h"
#include "world/world.h"

#define OPTIONS craton_landform_options
CR_OPTION_TABLE(landform, CR_SEED(seed), CR_OPTIONAL_DOUBLE(sea_level, -1e6, 1e6))
#undef OPTIONS

static craton_status copy_ground(craton_world *world, const void *given, craton_error *error)
{
    const craton_landform_options *options = (const void *)world->options;
    world->seed = options->seed;
    world->sea_level = options->sea_level;
    return craton_heightmap_copy(given, &world->heightmap, error);
}

static const cr_stage stage = {CRATON_STAGE_LANDFORM, "landform", &landform_table,
                               .run = copy_ground};

craton_status craton_world_from_heightmap(const craton_heightmap *heightmap,
                                          const craton_landform_options *options,
                                          craton_world **world, craton_error *error)
{
    CR_REQUIRE_RESULT(world, error);
    CR_TRY(cr_heightmap_check(heightmap, error));
    return cr_world_apply(heightmap->object.context, NULL, &stage, options, heightmap, world, error);
}
