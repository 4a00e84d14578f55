#include "endless/ground.h"

#include "endless/roads/network.h"
#include "endless/terrain_ground.h"
#include "endless/villages/ground.h"
#include "endless/water/ground.h"

#include <string.h>

craton_status cr_read_ground(cr_query *query, cr_window window, const cr_raster *raster)
{
    if (query->world->covered.terrain)
        return cr_read_terrain_ground(query, window, raster);
    if (raster->fixed_ground)
        memset(raster->fixed_ground, 0, cr_box_count(window.box));
    if (raster->road_mask)
        memset(raster->road_mask, 0, cr_box_count(window.box));
    CR_TRY(cr_read_natural_ground(query, window, raster));
    CR_TRY(cr_apply_villages(query, window, raster));
    if (window.lod > CR_LAST_ROAD_LOD)
        return CRATON_OK;
    cr_list works;
    craton_status status = cr_find_roadworks(query, cr_window_bounds(window), &works);
    for (size_t i = 0; i < works.count && status == CRATON_OK; i++)
        cr_apply_roadworks(cr_roadworks_at(&works, i), window, raster);
    cr_list_release(&works);
    return status;
}

craton_status cr_ground_raster(cr_query *query, cr_window window, cr_scratch *work,
                               cr_raster *raster)
{
    size_t count = cr_box_count(window.box);
    CR_TRY(cr_window_water_raster(query, window, 3, work, raster));
    raster->fixed_ground = raster->water + count;
    raster->land_use = raster->water + 2 * count;
    raster->road_mask = raster->water + 3 * count;
    return cr_read_ground(query, window, raster);
}
