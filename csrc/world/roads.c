#include "craton/world_roads.h"
#include "world/world.h"

#define OPTIONS craton_roads_options
CR_OPTION_TABLE(roads, CR_INT(loops, 2, 0, 100), CR_DOUBLE(max_grade, 0.12, 0.01, 1), CR_DOUBLE(width, 4.5, 2, 12))
#undef OPTIONS

static craton_status run(craton_world *world, const void *given, craton_error *error)
{
    (void)world;
    (void)given;
    (void)error;
    return CRATON_OK;
}

static const cr_stage stage = {CRATON_STAGE_ROADS, "roads", &roads_table, .run = run};

craton_status craton_world_add_roads(const craton_world *world, const craton_roads_options *options,
                                  craton_world **result, craton_error *error)
{
    return cr_world_apply(NULL, world, &stage, options, NULL, result, error);
}
