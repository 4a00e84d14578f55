#include "endless/villages/ground.h"

#include "endless/villages/sites.h"
#include "endless/villages/village.h"

#include <string.h>

/* The first sample of a coarser LOD that is at or past one of LOD 0. */
static int64_t first_from(int64_t sample, int64_t stride)
{
    return sample > 0 ? (sample + stride - 1) / stride : sample / stride;
}

static void apply_patch(const cr_ground_patch *patch, cr_window window, const cr_raster *raster)
{
    int64_t stride = (int64_t)1 << window.lod;
    cr_cell_box from = patch->box;
    cr_cell_box to = window.box;
    int64_t left = CR_MAX(to.left, first_from(from.left, stride));
    int64_t top = CR_MAX(to.top, first_from(from.top, stride));
    int64_t right = CR_MIN(to.left + to.columns, first_from(from.left + from.columns, stride));
    int64_t bottom = CR_MIN(to.top + to.rows, first_from(from.top + from.rows, stride));
    for (int64_t z = top; z < bottom; z++) {
        for (int64_t x = left; x < right; x++) {
            size_t own = cr_box_index(from, x * stride, z * stride);
            size_t sample = cr_box_index(to, x, z);
            if (!isnan(patch->heights[own]))
                cr_heights(raster->heightmap)[sample] = patch->heights[own];
            if (raster->land_use && patch->land_use[own])
                raster->land_use[sample] = patch->land_use[own];
        }
    }
}

craton_status cr_apply_villages(cr_query *query, cr_window window, const cr_raster *raster)
{
    if (raster->land_use)
        memset(raster->land_use, CRATON_LAND_USE_WILD, cr_heightmap_count(raster->heightmap));
    if (raster->fixed_ground)
        CR_TRY(cr_mark_sites(query, window, raster));
    if (window.lod > CR_LAST_VILLAGE_LOD)
        return CRATON_OK;
    cr_list villages;
    craton_status status = cr_find_villages(query, cr_window_bounds(window), &villages);
    for (size_t i = 0; i < villages.count && status == CRATON_OK; i++)
        apply_patch(&cr_endless_village_at(&villages, i)->patch, window, raster);
    cr_list_release(&villages);
    return status;
}
