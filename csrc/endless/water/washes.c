#include "endless/water/washes.h"

#include "endless/styles.h"
#include "endless/water/bodies.h"
#include "endless/water/ground.h"
#include "style/site.h"
#include "style/water.h"

static bool has_washes(const craton_endless_world *world)
{
    for (uint32_t i = 0; i < cr_style_count(world); i++)
        if (cr_endless_style(world, i)->water->washes.catchment > 0)
            return true;
    return false;
}

craton_status cr_measure_washes(cr_query *query, cr_window window, const cr_raster *raster,
                                cr_scratch *memory, const float **distances)
{
    *distances = NULL;
    if (query->world->covered.terrain || !has_washes(query->world))
        return CRATON_OK;
    cr_site site = {.raster = *raster, .work = memory, .feature_reach = CR_MAX_WATER_DISTANCE};
    cr_water_bodies bodies = cr_water_bodies_begin(query->context);
    cr_rect area = cr_rect_expand(cr_window_bounds(window), site.feature_reach);
    craton_status status = cr_store_reaches(query, area, site.raster.origin, &bodies);
    site.features = cr_water_bodies_features(&bodies);
    if (status == CRATON_OK && site.features.wash_count > 0)
        status = cr_site_prepare(&site, CR_MEASURE_TO_WASH, query->error);
    *distances = site.maps[CR_MEASURE_TO_WASH];
    cr_water_bodies_release(&bodies);
    return status;
}
