/* The colours of water, from a style. Vertex colours show depth, surf and rapids, and their alpha
 * lets the bed show through the shallows. */
#ifndef CR_WATER_COLORS_H
#define CR_WATER_COLORS_H

#include "core/color.h"
#include "raster/raster.h"
#include "style/water.h"

/* sRGB and opacity, each from 0 to 255. */
typedef struct cr_water_color {
    float red, green, blue, alpha;
} cr_water_color;

#define CR_OPAQUE 255.0F

static inline cr_water_color cr_opaque_water_color(uint32_t color)
{
    return (cr_water_color){cr_color_channel(color, 0), cr_color_channel(color, 1),
                            cr_color_channel(color, 2), CR_OPAQUE};
}

static inline cr_water_color cr_water_color_lerp(cr_water_color a, cr_water_color b, double share)
{
    float t = (float)share;
    return (cr_water_color){a.red + (b.red - a.red) * t, a.green + (b.green - a.green) * t,
                            a.blue + (b.blue - a.blue) * t, a.alpha + (b.alpha - a.alpha) * t};
}

/* Of water `depth` metres deep. */
cr_water_color cr_water_depth_color(const cr_water_look *look, double depth);

/* Under foam that covers `share` of it, 0 to 1. */
cr_water_color cr_water_add_foam(const cr_foam_style *foam, cr_water_color color, double share);

/* Of ice at a place in world metres, with its drifts of snow. */
cr_water_color cr_ice_color(const cr_ice_style *ice, uint64_t seed, cr_vec2 world);

/* Two styles that meet at a place. */
typedef struct cr_water_mix {
    const cr_style_water *first, *second;
    double share; /* Of the second. */
} cr_water_mix;

/* If it has a function, which takes world metres, that gives the styles in place of one for all. */
typedef struct cr_water_mixer {
    cr_water_mix (*at)(const void *data, cr_vec2 world);
    const void *data;
} cr_water_mixer;

/* What colours the sea or the lakes of a raster. */
typedef struct cr_water_painter {
    const cr_raster *raster;
    const cr_style_water *style;
    uint64_t seed;
    craton_water_kind kind;
    cr_water_mixer mixer;
    bool has_flats; /* A sea bed so smooth and level that the usual surf would cover it. */
} cr_water_painter;

static inline bool cr_is_frozen(const cr_style_water *style, craton_water_kind kind)
{
    return kind == CRATON_WATER_LAKE && style->lakes.frozen;
}

/* Over one sample, with the sea's surf or a lake's ice. */
cr_water_color cr_water_sample_color(const cr_water_painter *painter, size_t sample, float level);

#endif
