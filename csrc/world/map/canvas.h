/* The picture that a map is drawn in, and drawing footprints on it. */
#ifndef CR_WORLD_MAP_CANVAS_H
#define CR_WORLD_MAP_CANVAS_H

#include "core/list.h"
#include "geometry/footprint.h"

typedef struct cr_canvas {
    uint32_t width, height;
    double west, north;
    cr_vec2 origin;        /* Of those, in the guides' frame. */
    double step_x, step_z; /* Metres to a pixel. They differ only by rounding. */
    double unit;           /* Metres. Lines and marks that are not to scale are measured in it. */
    uint8_t *pixels;
    uint8_t *light;       /* 128 on level ground. */
    uint8_t *water_cover; /* How much of a pixel is sea or lake. */
    uint8_t *stencil;     /* Zeros between uses. */
} cr_canvas;

static inline double cr_canvas_x(const cr_canvas *canvas, uint32_t column)
{
    return canvas->west + (column + 0.5) * canvas->step_x;
}

static inline double cr_canvas_z(const cr_canvas *canvas, uint32_t row)
{
    return canvas->north + (row + 0.5) * canvas->step_z;
}

typedef struct cr_map_paint {
    uint32_t color;
    double opacity;
    double min_radius; /* The narrowest radius that is drawn, in the canvas's units, */
    double border;     /* and what is added all round. */
    double lit;        /* How much of the ground's light and shade it takes. */
    bool is_water;     /* It vanishes into the sea and lakes. */
} cr_map_paint;

static inline cr_footprint cr_map_disc(double x, double z, double radius)
{
    return (cr_footprint){.from = {(float)x, (float)z},
                          .to = {(float)x, (float)z},
                          .radii = {(float)radius, (float)radius}};
}

void cr_canvas_draw(const cr_canvas *canvas, cr_footprint print, cr_map_paint paint);

/* All through one stencil, so that no joint shows. */
void cr_canvas_draw_kinds(const cr_canvas *canvas, const cr_list *footprints, unsigned kinds,
                          cr_map_paint paint);

#endif
