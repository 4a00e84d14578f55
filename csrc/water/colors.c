#include "water/colors.h"

#include "field/patch_noise.h"

static const struct {
    double crest;      /* Metres out from the shore, where it is whitest. */
    double width;      /* Metres out, where it ends. */
    double at_shore;   /* Its share of that white at the waterline. */
    double max_depth;  /* Metres. */
    double min_grade;  /* Of the sea bed, as it is taken to be. */
    double patch_size; /* Metres, of the stretches of rough and calm water. */
} surf = {
    .crest = 2.5, .width = 8, .at_shore = 0.3, .max_depth = 6, .min_grade = 0.02, .patch_size = 70};

static const double min_flat_grade = 0.003;

static const double drift_size = 45; /* Metres. */
static const double drift_stretch = 2.5;

cr_water_color cr_water_depth_color(const cr_water_look *look, double depth)
{
    size_t last = look->colors.count - 1;
    double share = cr_clamp(depth / look->depth, 0, 1);
    /* Both ease out, since they change fastest in the shallows. */
    double along = (double)last * sqrt(share * (2 - share)) * (0.6 + 0.4 * share);
    double clear = depth < look->clarity ? CR_MIN(1 - depth / look->clarity, 1) : 0;
    size_t stop = CR_MIN((size_t)along, last);
    cr_water_color color = cr_water_color_lerp(
        cr_opaque_water_color(look->colors.colors[stop]),
        cr_opaque_water_color(look->colors.colors[stop + (stop < last)]), along - (double)stop);
    color.alpha = look->clarity > 0 ? CR_OPAQUE * (float)(1 - clear * clear * clear) : CR_OPAQUE;
    return color;
}

/* One layer over another, so that foam on clear water is white, and not a pale tint of it. */
cr_water_color cr_water_add_foam(const cr_foam_style *foam, cr_water_color color, double share)
{
    if (!(share > 0))
        return color;
    double alpha = cr_lerp((double)(color.alpha / CR_OPAQUE), 1, share);
    color = cr_water_color_lerp(color, cr_opaque_water_color(foam->color), share / alpha);
    color.alpha = CR_OPAQUE * (float)alpha;
    return color;
}

cr_water_color cr_ice_color(const cr_ice_style *ice, uint64_t seed, cr_vec2 world)
{
    double drift = cr_patches(seed, world.x / drift_stretch, world.z, drift_size / 2, 3);
    return cr_water_color_lerp(cr_opaque_water_color(ice->color),
                               cr_opaque_water_color(ice->snow_color),
                               cr_smoothstep(-0.35, 0.45, drift));
}

static cr_vec2 world_position(const cr_raster *raster, size_t sample)
{
    return cr_raster_to_world(raster, cr_sample_position(raster->heightmap, sample));
}

/* Metres to the shore, estimated from the depth and the bed's grade. */
static double offshore_distance(const craton_heightmap *ground, size_t sample, double depth,
                                double min_grade)
{
    const float *bed = cr_heights(ground) + sample;
    size_t width = ground->width;
    size_t column = sample % width;
    size_t row = sample / width;
    float east = bed[column + 1 < width] - *(bed - (column > 0));
    float south = bed[row + 1 < ground->height ? width : 0] - *(bed - (row > 0 ? width : 0));
    double grade = cr_norm((double)east / ground->spacing_x, (double)south / ground->spacing_z) / 2;
    return depth / CR_MAX(grade, min_grade);
}

static double surf_share(const cr_water_painter *painter, size_t sample, double depth)
{
    double offshore = offshore_distance(painter->raster->heightmap, sample, depth,
                                        painter->has_flats ? min_flat_grade : surf.min_grade);
    if (offshore >= surf.width)
        return 0;
    cr_vec2 world = world_position(painter->raster, sample);
    double swell = cr_patches(painter->seed, world.x, world.z, surf.patch_size, 1);
    return painter->style->foam.surf * cr_smoothstep(-0.9, 0.4, swell) *
           cr_lerp(surf.at_shore, 1, cr_smoothstep(0, surf.crest, offshore)) *
           cr_smoothstep(surf.width, surf.crest, offshore);
}

static cr_water_color color_in_style(const cr_water_painter *painter, size_t sample, float level)
{
    const cr_style_water *style = painter->style;
    double depth = (double)(level - cr_heights(painter->raster->heightmap)[sample]);
    if (cr_is_frozen(style, painter->kind))
        return cr_ice_color(&style->ice, painter->seed, world_position(painter->raster, sample));
    if (painter->kind == CRATON_WATER_LAKE)
        return cr_water_depth_color(&style->lake_look, depth);
    cr_water_color color = cr_water_depth_color(&style->sea_look, depth);
    if (depth > surf.max_depth)
        return color;
    return cr_water_add_foam(&style->foam, color, surf_share(painter, sample, depth));
}

cr_water_color cr_water_sample_color(const cr_water_painter *painter, size_t sample, float level)
{
    if (!painter->mixer.at)
        return color_in_style(painter, sample, level);
    cr_water_mix mix =
        painter->mixer.at(painter->mixer.data, world_position(painter->raster, sample));
    cr_water_painter own = *painter;
    own.style = mix.first;
    cr_water_color color = color_in_style(&own, sample, level);
    own.style = mix.second;
    return mix.share > 0
               ? cr_water_color_lerp(color, color_in_style(&own, sample, level), mix.share)
               : color;
}
