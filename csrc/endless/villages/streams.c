#include "endless/villages/streams.h"

#include "endless/cover/natural_site.h"
#include "endless/styles.h"
#include "endless/water/network.h"
#include "endless/water/stems.h"
#include "style/water.h"

/* In cells. It is somewhere near the sample, and so takes no room from those round it. */
static const double stream_distance = 0.45;
static const double square_kilometre = 1e6;

void cr_guess_streams(const craton_endless_world *world, cr_window window, const cr_raster *raster)
{
    if (window.lod <= CR_LAST_REACH_LOD)
        return;
    float distance = (float)(stream_distance * cr_lod_spacing(window.lod));
    for (size_t i = 0; i < cr_box_count(window.box); i++) {
        const craton_style *style = cr_ruling_style(world, cr_window_place(window, i));
        if ((double)raster->flow[i] >= square_kilometre * cr_spring_area(style))
            raster->water_distance[i] = CR_MIN(raster->water_distance[i], distance);
    }
}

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
    if (!has_washes(query->world))
        return CRATON_OK;
    cr_site site = {.raster = *raster, .work = memory};
    cr_water_bodies bodies = cr_water_bodies_begin(query->context);
    craton_status status = cr_store_waters_near(query, cr_window_bounds(window), &site, &bodies);
    if (status == CRATON_OK && site.features.wash_count > 0)
        status = cr_site_prepare(&site, CR_MEASURE_TO_WASH, query->error);
    *distances = site.maps[CR_MEASURE_TO_WASH];
    cr_water_bodies_release(&bodies);
    return status;
}
