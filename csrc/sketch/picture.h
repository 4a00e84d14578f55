/* A sketch's pixels at the size that they are read at, and what lies round each. */
#ifndef CR_SKETCH_PICTURE_H
#define CR_SKETCH_PICTURE_H

#include "sketch/bitmap.h"

/* sRGB. An unpainted pixel is white with no alpha, and any other is opaque. */
typedef struct cr_pixel {
    uint8_t rgb[3];
    uint8_t alpha;
} cr_pixel;

/* The caller's pixels: grey, grey and alpha, RGB or RGBA. */
typedef struct cr_source_picture {
    const uint8_t *bytes;
    uint32_t width, height, channels;
} cr_source_picture;

/* It is so small that a single pixel counts. */
static inline bool cr_is_pixel_art(const cr_bitmap *bitmap)
{
    return bitmap->span <= 160;
}

/* How many of its pixels, along a side, become one. */
uint32_t cr_picture_reduction(cr_source_picture source);

void cr_reduce_picture(cr_source_picture source, const cr_bitmap *bitmap, cr_pixel *pixels);

static inline int32_t cr_color_gap_squared(cr_pixel a, cr_pixel b)
{
    int32_t sum = 0;
    for (int i = 0; i < 3; i++)
        sum += (a.rgb[i] - b.rgb[i]) * (a.rgb[i] - b.rgb[i]);
    return sum;
}

/* 0 for a grey, and 255 for the strongest colours. */
static inline int cr_color_range(cr_pixel color)
{
    int most = CR_MAX(CR_MAX(color.rgb[0], color.rgb[1]), color.rgb[2]);
    int least = CR_MIN(CR_MIN(color.rgb[0], color.rgb[1]), color.rgb[2]);
    return most - least;
}

/* The dot product of the steps from `from` to `a` and to `b`. */
static inline int32_t cr_color_dot(cr_pixel from, cr_pixel a, cr_pixel b)
{
    int32_t sum = 0;
    for (int i = 0; i < 3; i++)
        sum += (a.rgb[i] - from.rgb[i]) * (b.rgb[i] - from.rgb[i]);
    return sum;
}

/* Whether a colour lies on the way from `a` to `b`, give or take that share of its length. */
bool cr_is_mixture(cr_pixel color, cr_pixel a, cr_pixel b, double tolerance);

/* Marks the pixels where one colour fades into another. */
void cr_find_transitions(const cr_bitmap *bitmap, const cr_pixel *pixels, uint8_t *transitions);

typedef struct cr_sides {
    cr_pixel before, after;
} cr_sides;

/* Whether a pixel lies on a thin line, and the colours on either side of that. */
bool cr_is_on_line(const cr_bitmap *bitmap, const cr_pixel *pixels, int32_t x, int32_t y,
                   cr_sides *background);

#endif
