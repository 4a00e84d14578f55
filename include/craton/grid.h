/** The limits of a grid of samples, and the ways to read between its samples. */
#ifndef CRATON_GRID_H
#define CRATON_GRID_H

#include "base.h"

#define CRATON_MAX_GRID_SIDE 1048576
#define CRATON_MAX_GRID_SAMPLES 536870912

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
