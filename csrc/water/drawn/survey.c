#include "water/drawn/survey.h"

#include "water/drainage.h"
#include "water/sea.h"

#include <string.h>

craton_status cr_survey_drawn_ground(const cr_drawn_ground *ground, cr_flow *network,
                                     craton_error *error)
{
    cr_raster raster = ground->raster;
    raster.water_level = ground->filled; /* Only as scratch. */
    memset(raster.water, 0, network->count);
    cr_flood_sea(&raster, network->order);
    raster.flow = NULL;
    CR_TRY(cr_route_drainage(&raster, ground->seed, network, ground->filled, error));
    for (size_t i = 0; i < network->count; i++)
        ground->filled[i] = raster.water[i] ? (float)raster.sea_level : ground->filled[i];
    const uint32_t *dug = ground->drawn->lake_samples.items;
    for (size_t i = 0; i < ground->drawn->lake_samples.count; i++)
        raster.water[dug[i]] = CRATON_WATER_LAKE;
    return CRATON_OK;
}

craton_status cr_begin_drawn_ground(cr_drawn_ground *ground, cr_flow *network, cr_scratch *work,
                                    craton_error *error)
{
    CR_TRY(cr_flow_create(ground->raster.heightmap, work, network, error));
    size_t count = network->count;
    ground->receivers = network->receivers;
    ground->raster.water = cr_scratch_allocate(work, count, 1, error);
    ground->filled = cr_scratch_allocate(work, count, sizeof *ground->filled, error);
    ground->least = cr_scratch_allocate(work, count, sizeof *ground->least, error);
    if (!ground->raster.water || !ground->filled || !ground->least)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        ground->least[i] = -HUGE_VALF;
    return cr_survey_drawn_ground(ground, network, error);
}

craton_status cr_survey_undammed_ground(const cr_drawn_ground *ground, craton_heightmap *former,
                                        cr_flow *network, cr_scratch *work, craton_error *error)
{
    cr_drawn_ground old = *ground;
    old.raster.heightmap = former;
    old.filled = cr_scratch_allocate(work, network->count, sizeof *old.filled, error);
    if (!old.filled)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_survey_drawn_ground(&old, network, error));
    CR_TRY(cr_survey_drawn_ground(ground, network, error));
    const float *heights = cr_heights(ground->raster.heightmap);
    for (size_t i = 0; i < network->count; i++)
        if (!ground->raster.water[i])
            ground->filled[i] = CR_MIN(ground->filled[i], CR_MAX(heights[i], old.filled[i]));
    return CRATON_OK;
}
