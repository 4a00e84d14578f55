#include "endless/villages/survey.h"

#include "endless/styles.h"
#include "endless/water/ground.h"
#include "raster/distance_transform.h"

/* A stream may run between samples, and show only in their distances. */
static craton_status extend_water_distances(const cr_raster *raster, cr_scratch *work,
                                            craton_error *error)
{
    const craton_heightmap *ground = raster->heightmap;
    size_t count = cr_heightmap_count(ground);
    float *far = cr_scratch_allocate(work, count, sizeof *far + 1, error);
    if (!far)
        return CRATON_ERROR_MEMORY;
    uint8_t *is_wet = (uint8_t *)(far + count);
    for (size_t i = 0; i < count; i++)
        is_wet[i] = (double)raster->water_distance[i] < ground->spacing_x / 2;
    cr_distance_transform transform = {.ground = ground, .sources = is_wet};
    CR_TRY(cr_distance_begin(&transform, error));
    cr_distance_finish(&transform, (float)CR_SITE_FAR, far);
    for (size_t i = 0; i < count; i++)
        if ((double)raster->water_distance[i] >= CR_MAX_WATER_DISTANCE)
            raster->water_distance[i] = CR_MAX(raster->water_distance[i], far[i]);
    return CRATON_OK;
}

craton_status cr_survey_ground(cr_query *query, cr_window window, cr_scratch *work,
                               cr_raster *raster)
{
    size_t count = cr_box_count(window.box);
    CR_TRY(cr_window_raster(query, window, raster));
    float *maps = cr_scratch_zeros(work, count, 3 * sizeof *maps + 3, query->error);
    if (!maps)
        return CRATON_ERROR_MEMORY;
    raster->water_level = maps;
    raster->water_distance = maps + count;
    raster->flow = maps + 2 * count;
    raster->water = (uint8_t *)(maps + 3 * count);
    raster->fixed_ground = raster->water + count;
    CR_TRY(cr_read_natural_ground(query, window, raster));
    raster->land_use = raster->water + 2 * count;
    return extend_water_distances(raster, work, query->error);
}

cr_site cr_survey_site(const craton_endless_world *world, uint32_t style, const cr_raster *raster,
                       cr_scratch *work)
{
    (void)style;
    return (cr_site){.raster = *raster,
                     .climate = {0.5, 0, 400, 600},
                     .pattern_scale = 1,
                     .seed = cr_seed_for(world->options.seed, "rules"),
                     .work = work};
}
