#include "terrain/painting.h"

#include "core/maths.h"
#include "core/number.h"
#include "core/options.h"
#include "field/field.h"
#include "terrain/terrain.h"

#define OPTIONS craton_layer_options
CR_OPTION_TABLE(layer, CR_COLOR(color, 0xffffff), CR_OPTIONAL_DOUBLE(min_height, -1e15, 1e15),
                CR_OPTIONAL_DOUBLE(max_height, -1e15, 1e15), CR_OPTIONAL_DOUBLE(min_slope, 0, CR_PI / 2),
                CR_OPTIONAL_DOUBLE(max_slope, 0, CR_PI / 2), CR_DOUBLE(height_blend, 4, 0, 1e15),
                CR_DOUBLE(slope_blend, 0.15, 0, CR_PI / 2))
#undef OPTIONS

static craton_status check_unbuilt(const craton_terrain *terrain, craton_error *error)
{
    CR_REQUIRE(terrain, error);
    if (terrain->has_built)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "a terrain must be painted before it builds its first chunk");
    return CRATON_OK;
}

/* The lowest and highest ground: a heightmap's own, or that of a survey round the origin. */
static craton_status find_relief(const craton_field *field, double range[2], craton_error *error)
{
    enum { SIDE = 64 };
    float survey[SIDE * SIDE];
    cr_grid grid = {survey, SIDE, SIDE};
    if (field->node.kind == CR_NODE_SAMPLES) {
        grid = cr_node_grid(&field->node);
    } else {
        const int64_t start[2] = {-SIDE / 2, -SIDE / 2};
        const double step[2] = {93.71, 93.71}; /* Off the lattice of any round frequency. */
        CR_TRY(craton_field_grid(field, SIDE, SIDE, start, step, survey, error));
    }
    range[0] = range[1] = (double)grid.values[0];
    for (size_t i = 1; i < (size_t)grid.width * grid.height; i++) {
        range[0] = CR_MIN(range[0], (double)grid.values[i]);
        range[1] = CR_MAX(range[1], (double)grid.values[i]);
    }
    return CRATON_OK;
}

craton_status craton_terrain_color_ground(craton_terrain *terrain,
                                          const craton_ground_colors_options *options,
                                          craton_error *error)
{
    const double least_snowy_relief = 150;
    const double extent_per_relief = 6;
    CR_TRY(check_unbuilt(terrain, error));
    craton_ground_colors_options chosen;
    CR_TRY(cr_options_read(craton_ground_colors_options_table(), options, &chosen, error));
    double range[2];
    CR_TRY(find_relief(terrain->field, range, error));
    double relief = range[1] - range[0];
    if (chosen.snow_line == CRATON_AUTO)
        relief = CR_MAX(relief, least_snowy_relief);
    cr_painting *painting = &terrain->painting;
    painting->has_colors = true;
    painting->colors = chosen;
    painting->palette =
        cr_ground_palette_for(&chosen, range[0], range[0] + relief, extent_per_relief * relief);
    return CRATON_OK;
}

static craton_status check_band(const char *name, double low, double high, craton_error *error)
{
    if (low != CRATON_AUTO && high != CRATON_AUTO && low > high)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "min_%s (%s) must not be above max_%s (%s)",
                       name, cr_spell(low).text, name, cr_spell(high).text);
    return CRATON_OK;
}

craton_status craton_terrain_add_layer(craton_terrain *terrain, const craton_layer_options *options,
                                       const craton_field *mask, craton_error *error)
{
    CR_TRY(check_unbuilt(terrain, error));
    cr_painting *painting = &terrain->painting;
    if (painting->layer_count == CRATON_MAX_TERRAIN_LAYERS)
        return CR_FAIL(error, CRATON_ERROR_LIMIT, "a terrain takes at most %d layers",
                       CRATON_MAX_TERRAIN_LAYERS);
    cr_layer layer = {.mask = mask};
    CR_TRY(cr_options_read(&layer_table, options, &layer.options, error));
    CR_TRY(check_band("height", layer.options.min_height, layer.options.max_height, error));
    CR_TRY(check_band("slope", layer.options.min_slope, layer.options.max_slope, error));
    craton_color_to_linear(layer.options.color, layer.color);
    craton_field_retain(mask);
    painting->mask_count += mask != NULL;
    painting->layers[painting->layer_count++] = layer;
    return CRATON_OK;
}

uint32_t craton_terrain_layer_count(const craton_terrain *terrain)
{
    return terrain ? terrain->painting.layer_count : 0;
}

static double fade_in(double inside, double blend)
{
    return blend > 0 ? cr_smoothstep(-blend / 2, blend / 2, inside) : inside >= 0;
}

static double band(double value, double low, double high, double blend)
{
    return (low == CRATON_AUTO ? 1 : fade_in(value - low, blend)) *
           (high == CRATON_AUTO ? 1 : fade_in(high - value, blend));
}

static double cover_of(const craton_layer_options *layer, double height, double slope)
{
    /* No ground is less steep than level, so a limit of 0 has nothing to fade into. */
    double min_slope = layer->min_slope == 0 ? CRATON_AUTO : layer->min_slope;
    return band(height, layer->min_height, layer->max_height, layer->height_blend) *
           band(slope, min_slope, layer->max_slope, layer->slope_blend);
}

/* From the top layer down, each takes its cover of what those above have left. */
static void weigh(const cr_painting *painting, const cr_canvas *canvas, size_t vertex,
                  float *weights)
{
    const double least_base = 1e-4;
    const float *normal = canvas->normals + 3 * vertex;
    double height = (double)canvas->positions[3 * vertex + 1];
    double lean = (double)sqrtf(normal[0] * normal[0] + normal[2] * normal[2]);
    double slope = craton_atan2(lean, (double)normal[1]);

    double shares[CRATON_MAX_TERRAIN_LAYERS];
    double left = 1;
    double total = 0;
    size_t mask = painting->mask_count;
    for (uint32_t i = painting->layer_count; i-- > 0;) {
        const cr_layer *layer = &painting->layers[i];
        double cover = cover_of(&layer->options, height, slope);
        if (layer->mask)
            cover *= cr_clamp((double)canvas->masks[--mask * canvas->count + vertex], 0, 1);
        shares[i] = left * (i == 0 ? CR_MAX(cover, least_base) : cover);
        left -= shares[i];
        total += shares[i];
    }
    for (uint32_t i = 0; i < painting->layer_count; i++)
        weights[i] = (float)(shares[i] / total);
}

static void blend_colors(const cr_painting *painting, const float *weights, float *color)
{
    for (int c = 0; c < 3; c++) {
        float sum = 0;
        for (uint32_t i = 0; i < painting->layer_count; i++)
            sum += weights[i] * painting->layers[i].color[c];
        color[c] = CR_MIN(sum, 1.0F);
    }
    color[3] = 1;
}

void cr_paint_canvas(const cr_painting *painting, const cr_canvas *canvas)
{
    for (size_t i = 0; painting->layer_count > 0 && i < canvas->count; i++) {
        float unkept[CRATON_MAX_TERRAIN_LAYERS];
        float *weights = canvas->weights ? canvas->weights + i * painting->layer_count : unkept;
        weigh(painting, canvas, i, weights);
        blend_colors(painting, weights, canvas->colors + 4 * i);
    }
    if (painting->has_colors)
        cr_ground_colors(&painting->palette, canvas->origin, canvas->positions, canvas->normals,
                         canvas->count, canvas->colors);
}
