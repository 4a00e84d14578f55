#include "world/map/overview.h"

#include "core/color.h"
#include "heightmap/blur.h"
#include "heightmap/rescale.h"

/* Metres across a map, between which this fades in. */
static const double overview_widths[2] = {25000, 120000};

/* The radius in metres of the country whose mean is taken, and the most that the mean counts. */
static const double country_radius = 2200, mean_share = 0.8;

/* Heights are shares of the highest on the map, or of this many metres if that is more. The tints
 * fade in between two such shares, so that lowlands keep the colours of their style. */
static const double least_summit = 700;
static const double tinted_heights[2] = {0.08, 0.5}, tint_share = 0.85;
static const cr_color_stop tints[] = {{0, {176, 184, 112}},
                                      {0.28, {196, 180, 120}},
                                      {0.52, {170, 138, 104}},
                                      {0.72, {190, 178, 168}},
                                      {1, {255, 255, 255}}};

/* Only snowy country has so much blue. It takes no tint, which would look like bare rock. */
static const double snowy_blues[2] = {130, 180};

enum { BLUE = 2, WEIGHT, MAP_COUNT };

/* A map for each channel and one of weights, in which the beds of seas and lakes count for nothing.
 */
static void sum_country(const craton_world *world, const uint8_t *colors, float *sums)
{
    const craton_heightmap *ground = world->heightmap;
    size_t count = cr_heightmap_count(ground);
    for (size_t map = 0; map < MAP_COUNT; map++, sums += count) {
        for (size_t i = 0; i < count; i++) {
            float value = map == WEIGHT ? 1 : (float)colors[3 * i + map];
            sums[i] = cr_heights(ground)[i] > 0 ? value : 0;
        }
        cr_blur_map(sums, ground->width, ground->height, country_radius / ground->spacing_x);
    }
}

craton_status cr_generalize_colors(const craton_world *world, cr_scratch *work,
                                   const uint8_t **colors, craton_error *error)
{
    const craton_heightmap *ground = world->heightmap;
    double strength = cr_smoothstep(overview_widths[0], overview_widths[1],
                                    cr_rect_width(cr_grid_bounds(ground)));
    if (!world->excerpt || !*colors || strength == 0)
        return CRATON_OK;
    size_t count = cr_heightmap_count(ground);
    float *sums = cr_scratch_allocate(work, count, MAP_COUNT * sizeof *sums + 3, error);
    if (!sums)
        return CRATON_ERROR_MEMORY;
    uint8_t *made = (uint8_t *)(sums + MAP_COUNT * count);
    sum_country(world, *colors, sums);
    double summit = CR_MAX(cr_heightmap_range(ground).high, least_summit);
    for (size_t i = 0; i < count; i++) {
        double height = CR_MAX((double)cr_heights(ground)[i] / summit, 0);
        double weight = (double)sums[WEIGHT * count + i];
        double tinted = tint_share * cr_smoothstep(tinted_heights[0], tinted_heights[1], height);
        if (weight > 0)
            tinted *= cr_smoothstep(snowy_blues[1], snowy_blues[0],
                                    (double)sums[BLUE * count + i] / weight);
        cr_color_stop tint = cr_ramp_at(tints, height);
        for (size_t channel = 0; channel < 3; channel++) {
            double value = (*colors)[3 * i + channel];
            if (height > 0 && weight > 0)
                value = cr_lerp(value, (double)sums[channel * count + i] / weight,
                                strength * mean_share);
            value = cr_lerp(value, tint.rgb[channel], strength * tinted);
            made[3 * i + channel] = (uint8_t)cr_clamp(value + 0.5, 0, UINT8_MAX);
        }
    }
    *colors = made;
    return CRATON_OK;
}
