#include "world/guided/shaped_land.h"

#include <string.h>

const cr_shaped_land *cr_world_shaped_land(const craton_world *world)
{
    const craton_world *shaping = craton_world_after(world, CRATON_STAGE_SHAPING);
    return shaping ? shaping->details : NULL;
}

cr_shaped_land *cr_shaping_land(craton_world *world, craton_error *error)
{
    if (world->details)
        return world->details;
    cr_shaped_land *land = cr_allocate(world->object.context, 1, sizeof *land, error);
    if (land)
        *land = (cr_shaped_land){.peaks = CR_LIST(world->object.context, cr_raised_peak),
                                 .earthworks = CR_LIST(world->object.context, cr_earthwork)};
    world->details = land;
    return land;
}

void cr_release_shaped_land(void *land)
{
    cr_shaped_land *shaped = land;
    cr_list_release(&shaped->peaks);
    cr_list_release(&shaped->earthworks);
    cr_shaped_water_release(&shaped->water);
    cr_free(shaped->bedrock);
    cr_free(shaped);
}

craton_status cr_note_earthwork(craton_world *world, cr_earthwork earthwork, craton_error *error)
{
    cr_shaped_land *land = cr_shaping_land(world, error);
    return land ? cr_list_append(&land->earthworks, &earthwork, 1, error) : CRATON_ERROR_MEMORY;
}

craton_status cr_shaping_deposits(craton_world *world, float **map, craton_error *error)
{
    *map = NULL;
    if (!cr_world_items(world, CRATON_WORLD_SEDIMENT))
        return CRATON_OK;
    const craton_buffer *own = world->arrays[CRATON_WORLD_SEDIMENT];
    *map = own ? own->data : cr_world_new_map(world, CRATON_WORLD_SEDIMENT, sizeof **map, error);
    return *map ? CRATON_OK : CRATON_ERROR_MEMORY;
}

static craton_status settle_sediment(craton_world *world, craton_error *error)
{
    float *sediment;
    CR_TRY(cr_shaping_deposits(world, &sediment, error));
    const float *old = cr_world_items(world->previous, CRATON_WORLD_SEDIMENT);
    const float *before = cr_heights(world->previous->heightmap);
    const float *after = cr_heights(world->heightmap);
    for (size_t i = 0; sediment && i < cr_heightmap_count(world->heightmap); i++) {
        float rise = after[i] - before[i];
        float laid = (float)cr_clamp((double)sediment[i], 0, (double)CR_MAX(rise, 0));
        float left = CR_MAX(old[i] - fabsf(rise), 0);
        sediment[i] = (double)after[i] > world->sea_level ? left + laid : 0;
    }
    return CRATON_OK;
}

static craton_status settle_caprock(craton_world *world, craton_error *error)
{
    const cr_bedrock *old = craton_world_after(world, CRATON_STAGE_LANDFORM)->details;
    if (!old || !old->caprock)
        return CRATON_OK;
    cr_shaped_land *land = cr_shaping_land(world, error);
    if (!land)
        return CRATON_ERROR_MEMORY;
    land->bedrock = cr_bedrock_create(world->object.context, old->side, true, error);
    if (!land->bedrock)
        return CRATON_ERROR_MEMORY;
    size_t count = cr_heightmap_count(world->heightmap);
    memcpy(land->bedrock->hardness, old->hardness, count * sizeof *old->hardness);
    const float *before = cr_heights(world->previous->heightmap);
    const float *after = cr_heights(world->heightmap);
    for (size_t i = 0; i < count; i++) {
        float cut = CR_MAX(before[i] - after[i], 0);
        land->bedrock->caprock[i] = CR_MAX(old->caprock[i] - cut, 0);
    }
    return CRATON_OK;
}

craton_status cr_settle_shaped_land(craton_world *world, craton_error *error)
{
    if (world->heightmap == world->previous->heightmap)
        return CRATON_OK;
    CR_TRY(settle_sediment(world, error));
    return settle_caprock(world, error);
}
