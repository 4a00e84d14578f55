#include "endless/terrain_ground.h"

#include "craton/terrain.h"
#include "raster/distance_transform.h"

#include <string.h>

/* Metres, as for the natural ground's `water_distance`. */
static const double sea_reach = 96;
/* Metres. Anything farther from the base is as good as that far. */
static const double farthest_height = 1e5;

static craton_status read_heights(cr_query *query, cr_window window, cr_scratch *work,
                                  float *heights)
{
    size_t columns = window.box.columns;
    double *x = cr_scratch_allocate(work, 3 * columns, sizeof *x, query->error);
    if (!x)
        return CRATON_ERROR_MEMORY;
    double *z = x + columns;
    double *y = z + columns;
    double spacing = cr_lod_spacing(window.lod);
    for (int64_t row = window.box.top; row < window.box.top + window.box.rows; row++) {
        for (size_t i = 0; i < columns; i++) {
            x[i] = (double)(window.box.left + (int64_t)i) * spacing;
            z[i] = (double)row * spacing;
        }
        CR_TRY(craton_terrain_surface(query->world->covered.terrain, x, z, columns, 0, y, NULL,
                                      query->error));
        for (size_t i = 0; i < columns; i++)
            *heights++ = (float)cr_clamp(y[i] - query->world->covered.base, -farthest_height,
                                         farthest_height);
    }
    return CRATON_OK;
}

/* On a window that is wider by the sea's reach, so that every window finds the same shore. */
static craton_status read_sea(cr_query *query, cr_window window, cr_scratch *work, cr_raster *wide,
                              const cr_raster *raster)
{
    uint32_t margin = (uint32_t)(sea_reach / cr_lod_spacing(window.lod)) + 1;
    cr_window wider = {cr_box_grown(window.box, raster->water_distance ? margin : 0), window.lod};
    size_t count = cr_box_count(wider.box);
    CR_TRY(cr_window_raster(query, wider, wide));
    float *heights = cr_heights(wide->heightmap);
    CR_TRY(read_heights(query, wider, work, heights));
    cr_copy_window(wider.box, heights, window.box, cr_heights(raster->heightmap), sizeof *heights);
    float *distances = cr_scratch_allocate(work, count, sizeof *distances + 1, query->error);
    if (!distances)
        return CRATON_ERROR_MEMORY;
    uint8_t *water = (uint8_t *)(distances + count);
    for (size_t i = 0; i < count; i++)
        water[i] = heights[i] > 0 ? CRATON_WATER_NONE : CRATON_WATER_SEA;
    if (raster->water)
        cr_copy_window(wider.box, water, window.box, raster->water, 1);
    if (!raster->water_distance)
        return CRATON_OK;
    cr_distance_transform shore = {.ground = wide->heightmap, .sources = water};
    CR_TRY(cr_distance_begin(&shore, query->error));
    cr_distance_finish(&shore, (float)sea_reach, distances);
    cr_copy_window(wider.box, distances, window.box, raster->water_distance, sizeof *distances);
    return CRATON_OK;
}

static void clear_maps(const cr_raster *raster, size_t count)
{
    uint8_t *bytes[] = {raster->water, raster->fixed_ground, raster->land_use, raster->road_mask};
    for (size_t i = 0; i < CR_COUNT(bytes); i++)
        if (bytes[i])
            memset(bytes[i], 0, count);
    for (size_t i = 0; i < count; i++) {
        if (raster->flow)
            raster->flow[i] = 0;
        if (raster->water_level)
            raster->water_level[i] = 0;
        if (raster->water_distance)
            raster->water_distance[i] = (float)sea_reach;
    }
}

craton_status cr_read_terrain_ground(cr_query *query, cr_window window, const cr_raster *raster)
{
    clear_maps(raster, cr_box_count(window.box));
    cr_scratch work = {.context = query->context};
    cr_raster wide = {0};
    craton_status status = query->world->covered.has_sea
                               ? read_sea(query, window, &work, &wide, raster)
                               : read_heights(query, window, &work, cr_heights(raster->heightmap));
    craton_heightmap_release(wide.heightmap);
    cr_scratch_release(&work);
    return status;
}
