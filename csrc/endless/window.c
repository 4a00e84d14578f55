#include "endless/window.h"

#include <string.h>

cr_window cr_window_over(cr_rect area, uint32_t lod)
{
    double spacing = cr_lod_spacing(lod);
    int64_t left = (int64_t)floor(area.west / spacing);
    int64_t top = (int64_t)floor(area.north / spacing);
    int64_t right = CR_MAX((int64_t)ceil(area.east / spacing), left + 1);
    int64_t bottom = CR_MAX((int64_t)ceil(area.south / spacing), top + 1);
    return (cr_window){{left, top, (uint32_t)(right - left + 1), (uint32_t)(bottom - top + 1)},
                       lod};
}

craton_status cr_window_raster(const cr_query *query, cr_window window, cr_raster *raster)
{
    cr_rect bounds = cr_window_bounds(window);
    double spacing = cr_lod_spacing(window.lod);
    *raster =
        (cr_raster){.origin = {(bounds.west + bounds.east) / 2, (bounds.north + bounds.south) / 2}};
    return cr_heightmap_create(query->context, window.box.columns, window.box.rows, spacing,
                               spacing, &raster->heightmap, query->error);
}

craton_status cr_window_water_raster(const cr_query *query, cr_window window, size_t spare_maps,
                                     cr_scratch *work, cr_raster *raster)
{
    size_t count = cr_box_count(window.box);
    CR_TRY(cr_window_raster(query, window, raster));
    float *maps = cr_scratch_zeros(work, count, 3 * sizeof *maps + 1 + spare_maps, query->error);
    if (!maps)
        return CRATON_ERROR_MEMORY;
    raster->water_level = maps;
    raster->water_distance = maps + count;
    raster->flow = maps + 2 * count;
    raster->water = (uint8_t *)(maps + 3 * count);
    return CRATON_OK;
}

void cr_copy_window(cr_cell_box from_box, const void *from, cr_cell_box to_box, void *to,
                    size_t item_size)
{
    int64_t left = CR_MAX(from_box.left, to_box.left);
    int64_t right = CR_MIN(from_box.left + from_box.columns, to_box.left + to_box.columns);
    int64_t bottom = CR_MIN(from_box.top + from_box.rows, to_box.top + to_box.rows);
    for (int64_t z = CR_MAX(from_box.top, to_box.top); z < bottom && left < right; z++)
        memcpy((char *)to + cr_box_index(to_box, left, z) * item_size,
               (const char *)from + cr_box_index(from_box, left, z) * item_size,
               (size_t)(right - left) * item_size);
}
