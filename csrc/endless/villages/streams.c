#include "endless/villages/streams.h"

#include "endless/cover/natural_site.h"
#include "endless/styles.h"
#include "endless/water/network.h"
#include "endless/water/stems.h"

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
