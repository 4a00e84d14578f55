#include "endless/cover/surroundings.h"

#include "endless/cover/climate.h"
#include "endless/water/ground.h"
#include "raster/distance_transform.h"

enum { TILE_SAMPLES = 64 };

/* A river may pass between samples. Those within this share of a cell stand for it. */
static const double river_reach = 0.75;

static cr_cell_box tile_box(int64_t x, int64_t z)
{
    return (cr_cell_box){x * TILE_SAMPLES, z * TILE_SAMPLES, TILE_SAMPLES, TILE_SAMPLES};
}

static bool is_source(const cr_raster *raster, size_t sample, bool is_sea)
{
    if (is_sea || cr_is_wet(raster, sample))
        return (raster->water[sample] == CRATON_WATER_SEA) == is_sea;
    double reach = CR_MIN(river_reach * raster->heightmap->spacing_x, CR_MAX_WATER_DISTANCE);
    return (double)raster->water_distance[sample] < reach &&
           (double)raster->water_level[sample] > CR_SEA_LEVEL_TOLERANCE;
}

static craton_status measure_water(const cr_raster *raster, bool is_sea, float *distances,
                                   float *levels, craton_error *error)
{
    cr_distance_transform work = {.ground = raster->heightmap};
    work.levels = levels;
    CR_TRY(cr_distance_begin(&work, error));
    for (size_t i = 0; i < cr_heightmap_count(raster->heightmap); i++)
        if (is_source(raster, i, is_sea))
            cr_distance_seed(&work, i, (cr_offset){0, 0}, raster->water_level[i]);
    cr_distance_finish(&work, (float)CR_RULE_REACH, distances);
    return CRATON_OK;
}

static craton_status measure_tile(cr_query *query, cr_cache_key key, cr_site *site,
                                  cr_surroundings *tile)
{
    cr_cell_box box = tile_box(key.x, key.z);
    uint32_t margin = (uint32_t)(CR_RULE_REACH / cr_lod_spacing(key.part)) + 2;
    cr_window wide = {cr_box_grown(box, margin), key.part};
    CR_TRY(cr_natural_raster(query, wide, site->work, &site->raster));
    CR_TRY(cr_site_prepare(site, CR_MEASURE_FAR_MEAN, query->error));
    size_t count = cr_box_count(wide.box);
    float *to_sea = cr_scratch_zeros(site->work, count, 3 * sizeof *to_sea, query->error);
    if (!to_sea)
        return CRATON_ERROR_MEMORY;
    float *to_fresh = to_sea + count;
    float *levels = to_fresh + count;
    CR_TRY(measure_water(&site->raster, true, to_sea, NULL, query->error));
    CR_TRY(measure_water(&site->raster, false, to_fresh, levels, query->error));
    for (int64_t z = box.top; z < box.top + box.rows; z++) {
        size_t at = cr_box_index(wide.box, box.left, z);
        for (uint32_t i = 0; i < box.columns; i++, at++)
            *tile++ = (cr_surroundings){site->maps[CR_MEASURE_FAR_MEAN][at], to_sea[at],
                                        to_fresh[at], to_fresh[at] < to_sea[at] ? levels[at] : 0};
    }
    return CRATON_OK;
}

static craton_status make_tile(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_query *query = user;
    size_t size = sizeof(cr_surroundings) * TILE_SAMPLES * TILE_SAMPLES;
    *value = (cr_cache_value){cr_allocate(query->context, 1, size, query->error), size, cr_free};
    if (!value->data)
        return CRATON_ERROR_MEMORY;
    cr_scratch work = {.context = query->context};
    cr_site site = cr_bare_site(query->world, 0, &work);
    craton_status status = measure_tile(query, key, &site, value->data);
    craton_heightmap_release(site.raster.heightmap);
    cr_scratch_release(&work);
    return status;
}

static craton_status copy_tiles(cr_query *query, cr_window window, cr_surroundings *around)
{
    cr_cell_box tiles = cr_box_coarsened(window.box, TILE_SAMPLES);
    for (int64_t z = tiles.top; z < tiles.top + tiles.rows; z++) {
        for (int64_t x = tiles.left; x < tiles.left + tiles.columns; x++) {
            const void *tile;
            cr_cache_key key = {x, z, CR_LAYER_SURROUNDINGS, (uint8_t)window.lod};
            CR_TRY(cr_cache_get(&query->cache, key, make_tile, query, &tile));
            cr_copy_window(tile_box(x, z), tile, window.box, around, sizeof *around);
        }
    }
    return CRATON_OK;
}

static cr_surroundings between(cr_surroundings a, cr_surroundings b, float share)
{
    return (cr_surroundings){a.far_mean + (b.far_mean - a.far_mean) * share,
                             a.to_sea + (b.to_sea - a.to_sea) * share,
                             a.to_fresh + (b.to_fresh - a.to_fresh) * share,
                             a.water_level + (b.water_level - a.water_level) * share};
}

static void interpolate(cr_cell_box from_box, const cr_surroundings *from, uint32_t step,
                        cr_cell_box box, cr_surroundings *around)
{
    uint32_t first_column = (uint32_t)(box.left - from_box.left * step);
    uint32_t first_row = (uint32_t)(box.top - from_box.top * step);
    for (uint32_t row = first_row; row < first_row + box.rows; row++) {
        float down = (float)(row % step) / (float)step;
        for (uint32_t column = first_column; column < first_column + box.columns; column++) {
            const cr_surroundings *north =
                from + (size_t)(row / step) * from_box.columns + column / step;
            const cr_surroundings *south = north + from_box.columns;
            float across = (float)(column % step) / (float)step;
            *around++ = between(between(north[0], north[1], across),
                                between(south[0], south[1], across), down);
        }
    }
}

craton_status cr_read_surroundings(cr_query *query, cr_window window, cr_surroundings *around)
{
    uint32_t lod = cr_surroundings_lod(window.lod);
    if (lod == window.lod)
        return copy_tiles(query, window, around);
    uint32_t step = 1U << (lod - window.lod);
    cr_window coarse = {cr_box_coarsened(window.box, step), lod};
    coarse.box.columns++;
    coarse.box.rows++;
    cr_surroundings *read =
        cr_allocate(query->context, cr_box_count(coarse.box), sizeof *read, query->error);
    if (!read)
        return CRATON_ERROR_MEMORY;
    craton_status status = copy_tiles(query, coarse, read);
    if (status == CRATON_OK)
        interpolate(coarse.box, read, step, window.box, around);
    cr_free(read);
    return status;
}
