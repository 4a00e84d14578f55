/** The limits of a grid of samples, and the ways to read between its samples. */
#ifndef CRATON_GRID_H
#define CRATON_GRID_H

#include "base.h"

#define CRATON_MAX_GRID_SIDE 1048576
#define CRATON_MAX_GRID_SAMPLES 536870912

/** Refuses a size past those limits. Ask before you allocate a grid. In 2D, `depth` is 1. */
CRATON_API craton_status craton_grid_check_size(uint64_t width, uint64_t height, uint64_t depth,
                                                craton_error *error);

typedef int32_t craton_interpolation;
enum {
    CRATON_INTERPOLATION_BILINEAR = 0,
    CRATON_INTERPOLATION_BICUBIC = 1, /**< Catmull-Rom: through every sample, with no creases. */
    CRATON_INTERPOLATION_NEAREST = 2
};

/** What lies past a grid's edge. */
typedef int32_t craton_edge;
enum {
    CRATON_EDGE_CLAMP = 0, /**< The edge's own samples, for ever. */
    CRATON_EDGE_WRAP = 1   /**< The grid again: sample `width` is sample 0. */
};

#endif
