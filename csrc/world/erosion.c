#include "heightmap/erosion.h"
#include "craton/world_erosion.h"
#include "world/plan.h"

static craton_status erode(craton_world *world, const void *given, craton_error *error)
{
    (void)given;
    CR_TRY(cr_check_stage_memory(world, error));
    CR_TRY(cr_world_own_heights(world, error));
    float *sediment = cr_world_new_map(world, CRATON_WORLD_SEDIMENT, sizeof *sediment, error);
    if (!sediment)
        return CRATON_ERROR_MEMORY;
    cr_erosion rule = {.options = *(const craton_erosion_options *)world->options,
                       .seed = cr_stage_seed(world),
                       .sea_level = world->sea_level};
    return cr_erode(world->heightmap, &rule, sediment, error);
}

static const cr_stage stage = {CRATON_STAGE_EROSION, "erosion", &cr_erosion_table, .run = erode};

craton_status craton_world_add_erosion(const craton_world *world,
                                       const craton_erosion_options *options, craton_world **result,
                                       craton_error *error)
{
    return cr_world_apply(NULL, world, &stage, options, NULL, result, error);
}
