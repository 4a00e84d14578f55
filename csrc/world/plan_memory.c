/* Refusing at once a world that cannot fit. Only the maps that a stage always allocates are
 * counted, so the sum is never more than the true need. */
#include "core/context.h"
#include "craton/world_recipe.h"
#include "world/landform.h"
#include "world/plan.h"

/* Bytes for each sample: what a stage keeps, and the most that it holds at once. */
static const struct {
    uint8_t kept, peak;
} needs[CR_STAGE_COUNT] = {
    [CRATON_STAGE_LANDFORM] = {4, 4}, [CRATON_STAGE_EROSION] = {8, 45},
    [CRATON_STAGE_WATER] = {17, 43},  [CRATON_STAGE_BIOMES] = {13, 35},
    [CRATON_STAGE_VILLAGES] = {5, 5}, [CRATON_STAGE_ROADS] = {1, 1},
    [CRATON_STAGE_GROUND] = {3, 8},   [CRATON_STAGE_FORESTS] = {1, 1},
};

enum { BIOMES_FLOW_BYTES = 4 }; /* More, in a world with water. */

static uint64_t bytes_a_sample(uint32_t stages, cr_grid_size size)
{
    uint64_t kept = 0;
    uint64_t most = 0;
    for (craton_world_stage stage = 0; stage < CR_STAGE_COUNT; stage++) {
        if (!(stages & CR_STAGE_BIT(stage)))
            continue;
        uint64_t peak = needs[stage].peak;
        if (stage == CRATON_STAGE_EROSION && CR_MIN(size.width, size.height) < 3)
            peak = needs[stage].kept; /* It is all border. */
        if (stage == CRATON_STAGE_BIOMES && (stages & CR_STAGE_BIT(CRATON_STAGE_WATER)))
            peak += BIOMES_FLOW_BYTES;
        most = CR_MAX(most, kept + peak);
        kept += needs[stage].kept;
    }
    return most;
}

static craton_status check(const craton_context *context, cr_grid_size size, uint32_t stages,
                           craton_error *error)
{
    uint64_t limit = context->memory_limit;
    uint64_t used = context->memory_used;
    uint64_t needed = bytes_a_sample(stages, size) * size.width * size.height;
    if (limit == 0 || used + needed <= limit)
        return CRATON_OK;
    return CR_FAIL(error, CRATON_ERROR_MEMORY,
                   "a world of %u x %u samples needs at least %llu more bytes, which would pass "
                   "the memory limit of %llu (%llu are in use); lower the resolution, or raise "
                   "memory_limit",
                   size.width, size.height, (unsigned long long)needed, (unsigned long long)limit,
                   (unsigned long long)used);
}

craton_status cr_check_stage_memory(const craton_world *world, craton_error *error)
{
    cr_grid_size size = {world->heightmap->width, world->heightmap->height};
    return check(world->object.context, size, CR_STAGE_BIT(world->stage->index), error);
}

craton_status craton_world_check_memory(craton_context *context, const craton_heightmap *heightmap,
                                        uint32_t stages, const craton_landform_options *options,
                                        craton_error *error)
{
    CR_REQUIRE(context, error);
    craton_landform_options chosen;
    CR_TRY(cr_options_read(craton_landform_options_table(), options, &chosen, error));
    return check(context, cr_landform_size(heightmap, &chosen), stages, error);
}
