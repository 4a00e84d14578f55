#include "world/plan.h"

#include "craton/world_biomes.h"
#include "craton/world_dungeon.h"
#include "craton/world_erosion.h"
#include "craton/world_forests.h"
#include "craton/world_ground.h"
#include "craton/world_landform.h"
#include "craton/world_recipe.h"
#include "craton/world_roads.h"
#include "craton/world_spawn.h"
#include "craton/world_villages.h"
#include "craton/world_water.h"

static const struct {
    const char *name;
    const craton_option_table *(*table)(void);
} stages[CR_STAGE_COUNT] = {
    {"landform", craton_landform_options_table},     {"erosion", craton_erosion_options_table},
    {"water", craton_water_options_table},           {"biomes", craton_biomes_options_table},
    {"villages", craton_villages_options_table},     {"roads", craton_roads_options_table},
    {"ground", craton_world_ground_options_table},   {"forests", craton_forests_options_table},
    {"dungeon", craton_world_dungeon_options_table}, {"spawn", craton_spawn_options_table},
};

const char *cr_stage_name(craton_world_stage stage)
{
    return stages[stage].name;
}

const craton_option_table *cr_stage_table(craton_world_stage stage)
{
    return stages[stage].table();
}

void cr_world_plan_init(cr_world_plan *plan)
{
    *plan = (cr_world_plan){.pin_count = 0};
    for (craton_world_stage stage = 0; stage < CR_STAGE_COUNT; stage++) {
        const craton_option_table *table = cr_stage_table(stage);
        cr_options_init(table, plan->stages[stage].options, table->size);
    }
}

static craton_status start(craton_context *context, const cr_world_plan *plan, craton_world **world,
                           craton_error *error)
{
    const void *options = plan->stages[CRATON_STAGE_LANDFORM].options;
    uint32_t chosen = 0;
    for (craton_world_stage stage = 0; stage < CR_STAGE_COUNT; stage++)
        chosen |= plan->stages[stage].is_off ? 0 : CR_STAGE_BIT(stage);
    CR_TRY(craton_world_check_memory(context, plan->heights, chosen, options, error));
    if (plan->heights)
        return craton_world_from_heightmap(plan->heights, options, world, error);
    if (plan->field)
        return craton_world_from_field(plan->field, options, world, error);
    return craton_world_from_seed(context, options, world, error);
}

static craton_status add(const craton_world *world, const cr_world_plan *plan,
                         craton_world_stage stage, craton_world **result, craton_error *error)
{
    const void *options = plan->stages[stage].options;
    switch (stage) {
    case CRATON_STAGE_EROSION:
        return craton_world_add_erosion(world, options, result, error);
    case CRATON_STAGE_WATER:
        return craton_world_add_water(world, options, result, error);
    case CRATON_STAGE_BIOMES:
        return craton_world_add_biomes(world, options, result, error);
    case CRATON_STAGE_VILLAGES:
        return craton_world_add_villages(world, plan->pins, plan->pin_count, options, result,
                                         error);
    case CRATON_STAGE_ROADS:
        return craton_world_add_roads(world, options, result, error);
    case CRATON_STAGE_GROUND:
        return craton_world_add_ground(world, options, result, error);
    case CRATON_STAGE_FORESTS:
        return craton_world_add_forests(world, options, result, error);
    case CRATON_STAGE_DUNGEON:
        return craton_world_add_dungeon(world, options, result, error);
    default:
        return craton_world_add_spawn(world, options, result, error);
    }
}

craton_status cr_world_plan_build(craton_context *context, const cr_world_plan *plan,
                                  craton_world **world, craton_error *error)
{
    craton_world *made = NULL;
    CR_TRY(start(context, plan, &made, error));
    for (craton_world_stage stage = CRATON_STAGE_LANDFORM + 1; stage < CR_STAGE_COUNT; stage++) {
        if (plan->stages[stage].is_off)
            continue;
        craton_world *next = NULL;
        craton_status status = add(made, plan, stage, &next, error);
        craton_world_release(made);
        CR_TRY(status);
        made = next;
    }
    *world = made;
    return CRATON_OK;
}

craton_status craton_world_generate(craton_context *context, uint64_t seed, craton_world **world,
                                    craton_error *error)
{
    CR_REQUIRE_RESULT(world, error);
    CR_REQUIRE(context, error);
    cr_world_plan plan;
    cr_world_plan_init(&plan);
    craton_landform_options *landform = (void *)plan.stages[CRATON_STAGE_LANDFORM].options;
    landform->seed = seed;
    return cr_world_plan_build(context, &plan, world, error);
}
