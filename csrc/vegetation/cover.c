/* Method. The rules of the land's biomes are one program, and those under water another. Each runs
 * on the tiles that have such ground, and biome_shares.c turns its values into the maps. A quantile
 * of the rule "woods", over a sparse grid of samples, gives woods a chosen share of any land. */
#include "vegetation/cover.h"

#include "core/job.h"
#include "vegetation/biome_shares.h"

#include <float.h>
#include <string.h>

enum { MOST_TRIAL_SAMPLES = 40000, SCORE_BINS = 4096 };

_Static_assert(CR_RUN <= 32, "a mask has a bit for each sample of a run");

/* Trees can grow where woods could take more than this share. */
static const double least_fertile_share = 0.5;

typedef struct cover_pass cover_pass;

struct cover_pass {
    const cr_raster *raster;
    bool is_underwater;
    uint32_t stride;
    const cr_changes *only; /* Or NULL. */
    /* Takes the rules' values along a run that starts at a column and a row of the raster. `mask`
     * has a bit for each of its samples that is in the layer. */
    void (*use)(const cover_pass *pass, cr_rule_run run, uint32_t column, uint32_t row,
                uint32_t mask);

    double wood_threshold, wood_edge;
    const float *wood_bias; /* Or NULL. */
    float *scores;          /* Of the trial, and -infinity where no tree can grow. */

    cr_biome_layer layer;
    cr_rule_set rules;
};

static uint32_t strided(uint32_t count, uint32_t stride)
{
    return (uint32_t)cr_divide_up(count, stride);
}

static uint32_t layer_mask(const cover_pass *pass, const cr_site_tile *tile, uint32_t row)
{
    size_t sample = (size_t)row * pass->raster->heightmap->width + tile->column;
    uint32_t mask = 0;
    for (uint32_t i = 0; i < tile->columns; i++, sample += tile->stride)
        mask |= (uint32_t)(cr_is_submerged(pass->raster, sample) == pass->is_underwater) << i;
    return mask;
}

static craton_status run_tile(const cover_pass *pass, const cr_site_tile *tile, uint32_t worker,
                              craton_error *error)
{
    cr_values values[CR_MAX_LAYER_RULES];
    bool has_values = false;
    for (size_t j = 0; j < tile->rows; j++) {
        uint32_t row = cr_tile_row(tile, j);
        uint32_t mask = layer_mask(pass, tile, row);
        if (mask == 0)
            continue;
        if (!has_values)
            CR_TRY(cr_rule_set_on_tile(&pass->rules, worker, tile, values, error));
        has_values = true;
        pass->use(pass, (cr_rule_run){values, j, tile->columns}, tile->column, row, mask);
    }
    return CRATON_OK;
}

static craton_status run_band(void *data, size_t band, uint32_t worker, craton_error *error)
{
    const cover_pass *pass = data;
    uint32_t columns = strided(pass->raster->heightmap->width, pass->stride);
    uint32_t rows = strided(pass->raster->heightmap->height, pass->stride);
    uint32_t top = (uint32_t)band * CR_RULE_TILE_ROWS;
    for (uint32_t left = 0; left < columns; left += CR_RULE_TILE_COLUMNS) {
        cr_site_tile tile = {.column = left * pass->stride,
                             .row = top * pass->stride,
                             .columns = CR_MIN(columns - left, (uint32_t)CR_RULE_TILE_COLUMNS),
                             .rows = CR_MIN(rows - top, (uint32_t)CR_RULE_TILE_ROWS),
                             .stride = pass->stride};
        cr_samples_box box = {tile.column, tile.row, cr_tile_column(&tile, tile.columns - 1),
                              cr_tile_row(&tile, tile.rows - 1)};
        if (!pass->only || cr_changes_touch(pass->only, box))
            CR_TRY(run_tile(pass, &tile, worker, error));
    }
    return CRATON_OK;
}

static craton_status run_pass(cr_site *site, const craton_style *style, const char *stage,
                              cover_pass *pass, craton_error *error)
{
    cr_rule rules[CR_MAX_LAYER_RULES];
    size_t count = cr_biome_layer_of(style, pass->is_underwater, &pass->layer, rules);
    size_t bands =
        cr_divide_up(strided(site->raster.heightmap->height, pass->stride), CR_RULE_TILE_ROWS);
    cr_job job = cr_job_begin(site->work->context, stage, bands);
    CR_TRY(cr_rule_set_compile_for_tiles(site, rules, count, &rules[CR_MOISTURE_RULE], job.workers,
                                         &pass->rules, error));
    craton_status status = cr_job_run(&job, bands, run_band, pass, error);
    cr_rule_set_release(&pass->rules);
    return status;
}

static void keep_scores(const cover_pass *pass, cr_rule_run run, uint32_t column, uint32_t row,
                        uint32_t mask)
{
    size_t width = strided(pass->raster->heightmap->width, pass->stride);
    float *kept = pass->scores + row / pass->stride * width + column / pass->stride;
    double shares[CR_RUN];
    double spare[CR_RUN];
    const double *scores = cr_run_values(run, CR_WOODS_RULE, spare);
    cr_possible_wood_shares(&pass->layer, run, shares);
    for (size_t i = 0; i < run.columns; i++)
        if (mask >> i & 1 && shares[i] > least_fertile_share)
            kept[i] = (float)scores[i];
}

/* The score that `share` of the finite ones are above, read off their histogram. */
static double quantile_from_top(const float *scores, size_t count, double share)
{
    double low = DBL_MAX;
    double high = -DBL_MAX;
    for (size_t i = 0; i < count; i++) {
        double score = (double)scores[i];
        low = isfinite(score) ? CR_MIN(low, score) : low;
        high = CR_MAX(high, score);
    }
    if (!(high > low))
        return share < 0.5 ? DBL_MAX : -DBL_MAX;
    uint32_t histogram[SCORE_BINS + 1] = {0};
    double wanted = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(scores[i]))
            continue;
        histogram[(size_t)(((double)scores[i] - low) / (high - low) * (double)SCORE_BINS)]++;
        wanted += share;
    }
    size_t bin = SCORE_BINS + 1;
    while (bin > 0 && wanted > 0)
        wanted -= histogram[--bin];
    return cr_lerp(low, high, (double)bin / (double)SCORE_BINS);
}

craton_status cr_wood_threshold_for_share(cr_site *site, const craton_style *style, double share,
                                          double *threshold, craton_error *error)
{
    *threshold = share == 0 ? DBL_MAX : -DBL_MAX;
    if (share == 0 || share == 1)
        return CRATON_OK;
    const craton_heightmap *ground = site->raster.heightmap;
    uint32_t stride =
        (uint32_t)ceil(sqrt((double)cr_heightmap_count(ground) / (double)MOST_TRIAL_SAMPLES));
    size_t count = (size_t)strided(ground->width, stride) * strided(ground->height, stride);
    float *scores = cr_scratch_allocate(site->work, count, sizeof *scores, error);
    if (!scores)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        scores[i] = -INFINITY;
    cover_pass trial = {
        .raster = &site->raster, .stride = stride, .use = keep_scores, .scores = scores};
    CR_TRY(run_pass(site, style, "finding woods", &trial, error));
    *threshold = quantile_from_top(scores, count, share);
    return CRATON_OK;
}

static void cover_run(const cover_pass *pass, cr_rule_run run, uint32_t column, uint32_t row,
                      uint32_t mask)
{
    double spare[CR_RUN];
    double wooded[CR_RUN];
    size_t sample = (size_t)row * pass->raster->heightmap->width + column;
    const double *scores = cr_run_values(run, CR_WOODS_RULE, spare);
    if (pass->wood_bias) {
        for (size_t i = 0; i < CR_RUN; i++)
            spare[i] = scores[i] + (i < run.columns ? (double)pass->wood_bias[sample + i] : 0);
        scores = spare;
    }
    for (size_t i = 0; i < CR_RUN; i++) {
        double lead = scores[i] - pass->wood_threshold;
        wooded[i] = fabs(lead) < pass->wood_edge
                        ? cr_smoothstep(-pass->wood_edge, pass->wood_edge, lead)
                        : lead > 0;
    }
    cr_run_cover cover;
    cr_blend_biomes(&pass->layer, run, wooded, &cover);

    const double *moisture = cr_run_values(run, CR_MOISTURE_RULE, spare);
    const cr_raster maps = *pass->raster; /* A copy, which no byte that is stored can alias. */
    for (size_t i = 0; i < run.columns; i++, sample++) {
        if (!(mask >> i & 1))
            continue;
        maps.moisture[sample] = (uint8_t)(cr_clamp(moisture[i], 0, 1) * UINT8_MAX + 0.5);
        maps.biomes[sample] = cover.biomes[i];
        memcpy(maps.weights + sample * CRATON_TEXTURE_COUNT, cover.weights[i],
               CRATON_TEXTURE_COUNT);
        memcpy(maps.biome_colors + sample * 3, cover.colors[i], 3);
    }
}

craton_status cr_cover_raster(cr_site *site, const craton_style *style, double wood_threshold,
                              const cr_changes *only, craton_error *error)
{
    cover_pass pass = {.raster = &site->raster,
                       .stride = 1,
                       .only = only,
                       .use = cover_run,
                       .wood_threshold = wood_threshold,
                       .wood_bias = site->wood_bias,
                       .wood_edge = style->climate->wood_edge};
    CR_TRY(run_pass(site, style, "finding biomes", &pass, error));
    pass.is_underwater = true;
    return run_pass(site, style, "covering the sea bed", &pass, error);
}
