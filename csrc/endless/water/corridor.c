#include "endless/water/corridor.h"

#include "endless/land.h"
#include "endless/water/basins.h"
#include "endless/water/shaping.h"

enum { BLOCK = 4 }; /* Samples along a square that is read or left. */

static const float wall_height = 1e5F;

static void mark_blocks(const cr_river *river, double reach, uint32_t lod, cr_cell_box blocks,
                        uint8_t *is_near)
{
    for (size_t i = 0; i < river->points.count; i++) {
        cr_vec2 at = cr_vec2_step(river->origin, cr_river_points(river)[i].at, 1);
        cr_cell_box box =
            cr_box_coarsened(cr_window_over(cr_rect_around(at, reach), lod).box, BLOCK);
        for (uint32_t row = 0; row < box.rows; row++)
            memset(is_near + cr_box_index(blocks, box.left, box.top + row), true, box.columns);
    }
}

/* A run of blocks at a time. `strip` has room for a row of them. */
static craton_status read_blocks(cr_query *query, cr_cell_box blocks, const uint8_t *is_near,
                                 float *strip, cr_window window, float *heights)
{
    for (uint32_t row = 0; row < blocks.rows; row++, is_near += blocks.columns) {
        for (uint32_t first = 0, end = 0; first < blocks.columns; first = end + 1) {
            for (end = first; end < blocks.columns && is_near[end];)
                end++;
            if (end == first)
                continue;
            cr_cell_box box = {(blocks.left + first) * BLOCK, (blocks.top + row) * BLOCK,
                               (end - first) * BLOCK, BLOCK};
            CR_TRY(cr_read_land(query, (cr_window){box, window.lod}, strip));
            cr_copy_window(box, strip, window.box, heights, sizeof *heights);
        }
    }
    return CRATON_OK;
}

static craton_status add_still_water(cr_stream_network *network, cr_rect area,
                                     const cr_raster *raster, cr_list *lakes)
{
    const float *heights = cr_heights(raster->heightmap);
    CR_TRY(cr_find_basins(network, area, lakes));
    CR_TRY(cr_shape_ground(network->cells.query, raster));
    for (size_t i = 0, count = cr_heightmap_count(raster->heightmap); i < count; i++)
        raster->water[i] = heights[i] < 0 ? CRATON_WATER_SEA : CRATON_WATER_NONE;
    for (size_t i = 0; i < lakes->count; i++) {
        cr_sink_basin(((const cr_lake **)lakes->items)[i], raster);
        cr_fill_basin(((const cr_lake **)lakes->items)[i], raster);
    }
    return CRATON_OK;
}

craton_status cr_read_river_corridor(cr_stream_network *network, const cr_river *river,
                                     double reach, uint32_t lod, cr_scratch *work,
                                     cr_raster *raster)
{
    cr_query *query = network->cells.query;
    cr_rect area = CR_NO_RECT;
    for (size_t i = 0; i < river->points.count; i++)
        area = cr_rect_with(area, cr_vec2_step(river->origin, cr_river_points(river)[i].at, 1));
    area = cr_rect_expand(area, reach + cr_lod_spacing(lod));
    cr_window window = cr_window_over(area, lod);
    CR_TRY(cr_window_raster(query, window, raster));
    size_t count = cr_box_count(window.box);
    cr_cell_box blocks = cr_box_coarsened(window.box, BLOCK);
    raster->water_level = cr_scratch_zeros(work, count, sizeof(float) + 1, query->error);
    uint8_t *is_near = cr_scratch_zeros(work, cr_box_count(blocks), 1, query->error);
    float *strip =
        cr_scratch_allocate(work, blocks.columns, sizeof(float[BLOCK][BLOCK]), query->error);
    if (!raster->water_level || !is_near || !strip)
        return CRATON_ERROR_MEMORY;
    raster->water = (uint8_t *)(raster->water_level + count);
    float *heights = cr_heights(raster->heightmap);
    for (size_t i = 0; i < count; i++)
        heights[i] = wall_height;
    mark_blocks(river, reach, lod, blocks, is_near);
    CR_TRY(read_blocks(query, blocks, is_near, strip, window, heights));

    cr_list lakes = CR_LIST(query->context, const cr_lake *);
    craton_status status = add_still_water(network, area, raster, &lakes);
    cr_list_release(&lakes);
    return status;
}
