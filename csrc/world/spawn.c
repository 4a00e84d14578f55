#include "craton/world_spawn.h"
#include "world/world.h"

#define OPTIONS craton_spawn_options
CR_OPTION_TABLE(spawn, CR_OPTIONAL_DOUBLE(position, -1e9, 1e9), CR_OPTIONAL_DOUBLE(yaw, -1e3, 1e3))
#undef OPTIONS

static craton_status run(craton_world *world, const void *given, craton_error *error)
{
    (void)world;
    (void)given;
    (void)error;
    return CRATON_OK;
}

static const cr_stage stage = {CRATON_STAGE_SPAWN, "spawn", &spawn_table, .run = run};

craton_status craton_world_add_spawn(const craton_world *world, const craton_spawn_options *options,
                                  craton_world **result, craton_error *error)
{
    return cr_world_apply(NULL, world, &stage, options, NULL, result, error);
}
