/* Each style covers the land alone (biomes.h). Where two meet, their results are blended here. */
#include "endless/cover/colors.h"

#include "endless/cover/biomes.h"
#include "endless/cover/natural_site.h"
#include "endless/cover/transition.h"
#include "endless/ground.h"
#include "vegetation/ground_paint.h"

#include <string.h>

/* A sample of a tile, in the one or two styles that it has. */
typedef struct mixed_sample {
    const cr_cover_tile *tiles[2];
    size_t index;
    cr_style_mix mix;
} mixed_sample;

typedef struct reader {
    cr_query *query;
    cr_window window;
    const cr_raster *raster;
    double canopy; /* How much of it is in the raster's `biome_colors`. */
} reader;

static uint8_t mixed(int first, int next, double share)
{
    return (uint8_t)(cr_lerp(first, next, share) + 0.5);
}

/* Mixing the running totals keeps the sum exact. */
static void mix_weights(const uint8_t *first, const uint8_t *next, double share, uint8_t *weights)
{
    int totals[2] = {0};
    int given = 0;
    for (size_t k = 0; k < CRATON_TEXTURE_COUNT; k++) {
        totals[0] += first[k];
        totals[1] += next[k];
        weights[k] = (uint8_t)CR_MAX(mixed(totals[0], totals[1], share) - given, 0);
        given += weights[k];
    }
}

static uint8_t channel_of(const reader *work, const cr_cover_tile *tile, size_t index, size_t k)
{
    const uint8_t *canopy = tile->canopy[index];
    uint8_t ground = tile->colors[index][k];
    return work->canopy > 0 ? mixed(ground, canopy[k], work->canopy * canopy[3] / UINT8_MAX)
                            : ground;
}

static void write_sample(const reader *work, mixed_sample from, size_t sample)
{
    const cr_raster *raster = work->raster;
    const cr_cover_tile *first = from.tiles[0];
    const cr_cover_tile *next = from.tiles[1];
    size_t at = from.index;
    double share = from.mix.next;
    if (raster->biomes) {
        bool is_next = share > 0.5;
        raster->biomes[sample] =
            work->query->world->joined
                ->biome_indices[from.mix.first + is_next][from.tiles[is_next]->biomes[at]];
    }
    if (raster->moisture)
        raster->moisture[sample] = mixed(first->moisture[at], next->moisture[at], share);
    if (raster->weights && share > 0)
        mix_weights(first->weights[at], next->weights[at], share,
                    raster->weights + sample * CRATON_TEXTURE_COUNT);
    else if (raster->weights)
        memcpy(raster->weights + sample * CRATON_TEXTURE_COUNT, first->weights[at],
               CRATON_TEXTURE_COUNT);
    for (size_t k = 0; k < 3 && raster->biome_colors; k++) {
        uint8_t own = channel_of(work, first, at, k);
        raster->biome_colors[3 * sample + k] =
            share > 0 ? mixed(own, channel_of(work, next, at, k), share) : own;
    }
}

static craton_status read_tile(const reader *work, int64_t tile_x, int64_t tile_z)
{
    const craton_endless_world *world = work->query->world;
    cr_cell_box own = cr_cover_tile_box(tile_x, tile_z);
    cr_cell_box box = work->window.box;
    double spacing = cr_lod_spacing(work->window.lod);
    const cr_cover_tile *tiles[CRATON_MAX_ENDLESS_STYLES] = {0};
    int64_t right = CR_MIN(own.left + own.columns, box.left + box.columns);
    int64_t bottom = CR_MIN(own.top + own.rows, box.top + box.rows);
    for (int64_t z = CR_MAX(own.top, box.top); z < bottom; z++) {
        for (int64_t x = CR_MAX(own.left, box.left); x < right; x++) {
            cr_vec2 at = {(double)x * spacing, (double)z * spacing};
            cr_style_mix mix = cr_cover_mix_at(world, at);
            mixed_sample from = {.index = cr_box_index(own, x, z), .mix = mix};
            for (size_t i = 0; i < 2; i++) {
                uint32_t style = mix.first + (i == 1 && mix.next > 0);
                if (!tiles[style])
                    CR_TRY(cr_get_cover_tile(work->query, tile_x, tile_z, work->window.lod, style,
                                             &tiles[style]));
                from.tiles[i] = tiles[style];
            }
            if (mix.next > 0)
                from.mix.next =
                    cr_ground_share_at(world, at, mix.next, from.tiles[0]->colors[from.index],
                                       from.tiles[1]->colors[from.index]);
            write_sample(work, from, cr_box_index(box, x, z));
        }
    }
    return CRATON_OK;
}

static craton_status read_tiles(const reader *work)
{
    cr_cell_box tiles = cr_box_coarsened(work->window.box, CR_COVER_TILE_SAMPLES);
    for (int64_t z = tiles.top; z < tiles.top + tiles.rows; z++)
        for (int64_t x = tiles.left; x < tiles.left + tiles.columns; x++)
            CR_TRY(read_tile(work, x, z));
    return CRATON_OK;
}

craton_status cr_read_cover(cr_query *query, cr_window window, const cr_raster *raster)
{
    return read_tiles(&(reader){query, window, raster, 0});
}

static craton_status paint_marks(const cr_query *query, const cr_raster *raster, uint32_t style,
                                 uint8_t *colors)
{
    cr_ground_paint_params params = {.marks = cr_endless_style(query->world, style)->paint,
                                     .seed = cr_seed_for(query->world->options.seed, "turf")};
    return cr_paint_raster(raster, &params, colors, query->error);
}

/* Each style's marks go over those of the one before it, as far as its share. */
static craton_status paint_mixed_marks(const cr_query *query, cr_window window,
                                       const cr_raster *raster, cr_scratch *work, uint8_t *colors)
{
    size_t count = cr_box_count(window.box);
    cr_style_mix *mixes = cr_scratch_allocate(work, count, sizeof *mixes + 3, query->error);
    if (!mixes)
        return CRATON_ERROR_MEMORY;
    uint8_t *own = (uint8_t *)(mixes + count);
    uint32_t present = 0;
    for (size_t i = 0; i < count; i++) {
        mixes[i] = cr_cover_mix_at(query->world, cr_window_place(window, i));
        present |= (mixes[i].next > 0 ? 3U : 1U) << mixes[i].first;
    }
    for (uint32_t style = 0; style < cr_style_count(query->world); style++) {
        if (!(present >> style & 1))
            continue;
        CR_TRY(paint_marks(query, raster, style, own));
        for (size_t i = 0; i < 3 * count; i++) {
            cr_style_mix mix = mixes[i / 3];
            if (mix.first == style)
                colors[i] = own[i];
            else if (mix.first + 1 == style)
                colors[i] = mixed(colors[i], own[i], mix.next);
        }
    }
    return CRATON_OK;
}

static craton_status draw(cr_query *query, cr_window window, cr_scratch *work, cr_raster *raster,
                          uint8_t *colors)
{
    cr_window wide = {cr_box_grown(window.box, 1), window.lod}; /* Marks are blurred. */
    size_t count = cr_box_count(wide.box);
    CR_TRY(cr_ground_raster(query, wide, work, raster));
    raster->biome_colors = cr_scratch_allocate(work, 2 * count, 3, query->error);
    if (!raster->biome_colors)
        return CRATON_ERROR_MEMORY;
    uint8_t *drawn = raster->biome_colors + 3 * count;
    /* The first LOD with a canopy still has half of its trees. */
    double canopy = cr_clamp(0.5 * ((double)window.lod - (double)CR_FIRST_CANOPY_LOD + 1), 0, 1);
    CR_TRY(read_tiles(&(reader){query, wide, raster, canopy}));
    CR_TRY(cr_style_count(query->world) == 1 ? paint_marks(query, raster, 0, drawn)
                                             : paint_mixed_marks(query, wide, raster, work, drawn));
    cr_copy_window(wide.box, drawn, window.box, colors, 3);
    return CRATON_OK;
}

craton_status cr_read_ground_colors(cr_query *query, cr_window window, uint8_t *colors)
{
    cr_scratch work = {.context = query->context};
    cr_raster raster = {0};
    craton_status status = draw(query, window, &work, &raster, colors);
    craton_heightmap_release(raster.heightmap);
    cr_scratch_release(&work);
    return status;
}
