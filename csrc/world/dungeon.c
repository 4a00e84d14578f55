#include "craton/world_dungeon.h"
#include "world/world.h"
static const char *const kind_names[] = {"rooms", "cave"};
#define OPTIONS craton_world_dungeon_options
CR_OPTION_TABLE(world_dungeon, CR_CHOICE(kind, 0, kind_names), CR_INTS(extent, 12, 512, 48, 36), CR_DOUBLE(cell_size, 2, 1, 10), CR_DOUBLE(depth, 8, 1, 1000), CR_OPTIONAL_DOUBLE(position, -1e9, 1e9))
#undef OPTIONS

static craton_status run(craton_world *world, const void *given, craton_error *error)
{
    (void)world;
    (void)given;
    (void)error;
    return CRATON_OK;
}

static const cr_stage stage = {CRATON_STAGE_DUNGEON, "dungeon", &world_dungeon_table, .run = run};

craton_status craton_world_add_dungeon(const craton_world *world, const craton_world_dungeon_options *options,
                                  craton_world **result, craton_error *error)
{
    return cr_world_apply(NULL, world, &stage, options, NULL, result, error);
}

const craton_tile_map *craton_world_dungeon(const craton_world *world)
{
    (void)world;
    return NULL;
}
