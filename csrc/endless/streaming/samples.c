#include "endless/streaming/samples.h"

#include "endless/cover.h"
#include "endless/ground.h"

#include <string.h>

static cr_window with_apron(cr_window window)
{
    return (cr_window){cr_box_grown(window.box, 1), window.lod};
}

size_t cr_ground_samples_size(cr_window window)
{
    return cr_box_count(with_apron(window).box) * sizeof(float) + 3 * cr_box_count(window.box);
}

cr_ground_samples cr_ground_samples_in(cr_window window, void *memory)
{
    float *heights = memory;
    return (cr_ground_samples){heights,
                               (uint8_t *)(heights + cr_box_count(with_apron(window).box))};
}

craton_status cr_read_ground_samples(cr_query *query, cr_window window, cr_ground_samples samples)
{
    cr_window wider = with_apron(window);
    cr_raster raster;
    CR_TRY(cr_window_raster(query, wider, &raster));
    craton_status status = cr_read_ground(query, wider, &raster);
    if (status == CRATON_OK)
        memcpy(samples.heights, cr_heights(raster.heightmap),
               cr_box_count(wider.box) * sizeof(float));
    craton_heightmap_release(raster.heightmap);
    CR_TRY(status);
    return cr_read_ground_colors(query, window, samples.colors);
}
