#include "endless/cover/biomes.h"

#include "endless/cover/climate.h"
#include "endless/cover/natural_site.h"
#include "endless/cover/paints.h"
#include "endless/styles.h"
#include "vegetation/biome_paint.h"
#include "vegetation/canopy.h"
#include "vegetation/cover.h"

typedef struct covering {
    cr_query *query;
    cr_window window; /* The tile, and a sample all round. */
    uint32_t style;
    cr_site site;
    uint16_t *painted;
    uint8_t *canopy;
    cr_list paints;
} covering;

static craton_status add_maps(cr_site *site, uint16_t **painted, craton_error *error)
{
    cr_raster *raster = &site->raster;
    size_t count = cr_heightmap_count(raster->heightmap);
    site->painted = *painted =
        cr_scratch_zeros(site->work, count, sizeof **painted + 2 + CRATON_TEXTURE_COUNT, error);
    if (!*painted)
        return CRATON_ERROR_MEMORY;
    raster->biomes = (uint8_t *)(*painted + count);
    raster->moisture = raster->biomes + count;
    raster->weights = raster->moisture + count;
    return CRATON_OK;
}

static craton_status run_rules(covering *work)
{
    cr_query *query = work->query;
    cr_site *site = &work->site;
    const cr_style_numbers *numbers;
    CR_TRY(cr_get_style_numbers(query, work->style, &numbers));
    size_t count = cr_box_count(work->window.box);
    float *bias = cr_scratch_zeros(site->work, count, sizeof *bias + 4 + 3, query->error);
    if (!bias)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        bias[i] = (float)cr_wood_bias_at(query->world, numbers, cr_window_place(work->window, i),
                                         (double)site->maps[CR_MEASURE_HUMIDITY][i]);
    site->wood_bias = bias;
    work->canopy = (uint8_t *)(bias + count);
    site->raster.biome_colors = work->canopy + 4 * count;
    return cr_cover_raster(site, cr_endless_style(query->world, work->style),
                           numbers->wood_threshold, NULL, query->error);
}

static craton_status cover(covering *work, cr_scratch *memory)
{
    cr_query *query = work->query;
    const craton_style *style = cr_endless_style(query->world, work->style);
    cr_list *paints = &work->paints;
    /* A paint's edge is soft over a cell. */
    cr_rect area = cr_rect_expand(cr_window_bounds(work->window), cr_lod_spacing(work->window.lod));
    CR_TRY(cr_find_paints(query, area, work->style, paints));
    CR_TRY(cr_natural_site(query, work->window, work->style, memory, &work->site));
    CR_TRY(add_maps(&work->site, &work->painted, query->error));
    CR_TRY(run_rules(work));
    if (paints->count > 0)
        CR_TRY(cr_paint_biomes(&work->site, style, style->biomes, paints->items, paints->count,
                               work->painted, query->error));
    if (work->window.lod < CR_FIRST_CANOPY_LOD)
        return CRATON_OK;
    return cr_find_canopy(&work->site, style->plants, paints->items, paints->count, work->canopy,
                          query->error);
}

static void store(const covering *work, cr_cell_box box, cr_cover_tile *tile)
{
    const cr_raster *raster = &work->site.raster;
    cr_cell_box from = work->window.box;
    cr_copy_window(from, work->painted, box, tile->painted, sizeof tile->painted[0]);
    cr_copy_window(from, raster->biomes, box, tile->biomes, 1);
    cr_copy_window(from, raster->moisture, box, tile->moisture, 1);
    cr_copy_window(from, raster->weights, box, tile->weights, sizeof tile->weights[0]);
    cr_copy_window(from, raster->biome_colors, box, tile->colors, sizeof tile->colors[0]);
    cr_copy_window(from, work->canopy, box, tile->canopy, sizeof tile->canopy[0]);
}

static craton_status make_tile(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_query *query = user;
    cr_cover_tile *tile = cr_allocate(query->context, 1, sizeof *tile, query->error);
    if (!tile)
        return CRATON_ERROR_MEMORY;
    *value = (cr_cache_value){tile, sizeof *tile, cr_free};
    cr_cell_box box = cr_cover_tile_box(key.x, key.z);
    covering work = {.query = query,
                     .window = {cr_box_grown(box, 1), key.part / CRATON_MAX_ENDLESS_STYLES},
                     .style = key.part % CRATON_MAX_ENDLESS_STYLES};
    cr_scratch memory = {.context = query->context};
    craton_status status = cover(&work, &memory);
    if (status == CRATON_OK)
        store(&work, box, tile);
    status = cr_blame_paints(query, &work.paints, status);
    craton_heightmap_release(work.site.raster.heightmap);
    cr_list_release(&work.paints);
    cr_scratch_release(&memory);
    return status;
}

craton_status cr_get_cover_tile(cr_query *query, int64_t x, int64_t z, uint32_t lod, uint32_t style,
                                const cr_cover_tile **tile)
{
    cr_cache_key key = {x, z, CR_LAYER_COVER, (uint8_t)(lod * CRATON_MAX_ENDLESS_STYLES + style)};
    return cr_cache_get(&query->cache, key, make_tile, query, (const void **)tile);
}

craton_status cr_covered_site(cr_query *query, cr_window window, uint32_t style, cr_scratch *work,
                              cr_site *site)
{
    uint16_t *painted;
    CR_TRY(cr_natural_site(query, window, style, work, site));
    CR_TRY(add_maps(site, &painted, query->error));
    const cr_raster *raster = &site->raster;
    cr_cell_box tiles = cr_box_coarsened(window.box, CR_COVER_TILE_SAMPLES);
    for (int64_t z = tiles.top; z < tiles.top + tiles.rows; z++) {
        for (int64_t x = tiles.left; x < tiles.left + tiles.columns; x++) {
            const cr_cover_tile *tile;
            CR_TRY(cr_get_cover_tile(query, x, z, window.lod, style, &tile));
            cr_cell_box box = cr_cover_tile_box(x, z);
            cr_copy_window(box, tile->painted, window.box, painted, sizeof *painted);
            cr_copy_window(box, tile->biomes, window.box, raster->biomes, 1);
            cr_copy_window(box, tile->moisture, window.box, raster->moisture, 1);
            cr_copy_window(box, tile->weights, window.box, raster->weights, CRATON_TEXTURE_COUNT);
        }
    }
    return CRATON_OK;
}
