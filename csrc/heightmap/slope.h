/* The gradient of the ground at a sample. */
#ifndef CR_HEIGHTMAP_SLOPE_H
#define CR_HEIGHTMAP_SLOPE_H

#include "heightmap/heightmap.h"

/* Rise over run, towards the east and towards the south. */
typedef struct cr_ground_gradient {
    double x;
    double z;
} cr_ground_gradient;

static inline double cr_rise_over_run(const float *here, size_t stride, uint32_t index,
                                      uint32_t size, double spacing)
{
    size_t back = index > 0;
    size_t ahead = index + 1 < size;
    double rise = (double)here[ahead * stride] - (double)*(here - back * stride);
    return rise / (back && ahead ? 2 * spacing : spacing);
}

static inline cr_ground_gradient cr_heightmap_gradient(const craton_heightmap *ground, uint32_t x,
                                                       uint32_t z)
{
    const float *here = cr_heights(ground) + (size_t)z * ground->width + x;
    return (cr_ground_gradient){
        cr_rise_over_run(here, 1, x, ground->width, ground->spacing_x),
        cr_rise_over_run(here, ground->width, z, ground->height, ground->spacing_z)};
}

#endif
