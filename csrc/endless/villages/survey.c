#include "endless/villages/survey.h"

#include "endless/cover/biomes.h"
#include "endless/cover/climate.h"
#include "endless/cover/natural_site.h"
#include "endless/water/ground.h"
#include "raster/distance_transform.h"
#include "style/rule_compile.h"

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

craton_status cr_survey_ground(cr_query *query, cr_window window, bool is_guided,
                               cr_scratch *memory, cr_survey *survey)
{
    *survey = (cr_survey){.window = window, .memory = memory};
    cr_raster *raster = &survey->raster;
    size_t count = cr_box_count(window.box);
    CR_TRY(cr_window_water_raster(query, window, 2, memory, raster));
    raster->fixed_ground = raster->water + count;
    CR_TRY(is_guided ? cr_read_natural_ground(query, window, raster)
                     : cr_read_rough_ground(query, window, raster));
    raster->land_use = raster->water + 2 * count;
    return extend_water_distances(raster, memory, query->error);
}

typedef enum need { GROUND, SURROUNDINGS, COVER } need;

static need need_of(cr_measure measure)
{
    if (measure == CR_MEASURE_MOISTURE || measure >= CR_MEASURE_PAINTED)
        return COVER;
    bool is_local = measure == CR_MEASURE_HEIGHT || measure == CR_MEASURE_EAST_GRADIENT ||
                    measure == CR_MEASURE_SOUTH_GRADIENT;
    return is_local ? GROUND : SURROUNDINGS;
}

/* An input whose map is missing compiles to a number, so any maps stand in for those. */
static craton_status find_need(cr_site site, const cr_rule *rules, size_t count, need *most,
                               craton_error *error)
{
    site.raster.biomes = site.raster.weights = site.raster.moisture = site.raster.water;
    site.maps[CR_MEASURE_HUMIDITY] = site.maps[CR_MEASURE_TO_WASH] = site.raster.flow;
    site.painted = &(uint16_t){0};
    cr_rule_program code;
    CR_TRY(cr_rules_compile(&site, rules, count, (cr_rule_options){0}, &code, error));
    for (size_t i = 0; i < code.measure_count; i++)
        *most = CR_MAX(*most, need_of(code.measures[i]));
    cr_program_free(code.program);
    return CRATON_OK;
}

craton_status cr_survey_site(cr_query *query, const cr_survey *survey, uint32_t style,
                             const cr_rule *rules, size_t count, cr_site *site)
{
    cr_site bare = cr_bare_site(query->world, style, survey->memory);
    bare.raster = survey->raster;
    need most = GROUND;
    *site = (cr_site){0};
    CR_TRY(find_need(bare, rules, count, &most, query->error));
    if (most == COVER)
        return cr_covered_site(query, survey->window, style, survey->memory, site);
    if (most == SURROUNDINGS)
        return cr_natural_site(query, survey->window, style, survey->memory, site);
    *site = bare;
    craton_heightmap_retain(site->raster.heightmap);
    return CRATON_OK;
}
