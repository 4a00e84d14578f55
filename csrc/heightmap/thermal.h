/* Thermal erosion, as diffusion that acts only on the part of a slope beyond the talus.
 *
 * Each square of four samples has a looseness, 1 - talus / slope, or 0 if it is gentler than that.
 * Material crosses an edge in proportion to the drop along it and to the looseness of the two
 * squares beside it. The slope is the gradient's length, not a drop towards one of eight
 * neighbours, so heaps come to rest as round cones and not as pyramids. */
#ifndef CR_HEIGHTMAP_THERMAL_H
#define CR_HEIGHTMAP_THERMAL_H

#include "core/dispatch.h"
#include "heightmap/heightmap.h"

#define CR_MAX_THERMAL_ITERATIONS 100000
#define CR_DEFAULT_TALUS_SHARE 0.01

/* Erodes in place, and leaves the heights half done if it fails. `stable_drop` is the height that
 * may be lost over the smaller of the two spacings. */
craton_status cr_erode_thermal(craton_heightmap *ground, int32_t iterations, double stable_drop,
                               bool pins_border, craton_error *error);

typedef struct cr_thermal_rule {
    float stable_drop;
    float weight_x; /* Of the squared drops along the two edges of a square that run along x. */
    float weight_z;
    float rate_x;
    float rate_z;
} cr_thermal_rule;

/* A row of heights has its first and last sample repeated, so sample x is at x + 1, between squares
 * x and x + 1. Every array has a vector's room to spare. */
typedef struct cr_thermal_kernels {
    void (*loosen)(cr_thermal_rule rule, const float *north, const float *south, size_t width,
                   float *looseness);
    void (*slide)(cr_thermal_rule rule, float *const heights[3], float *const looseness[2],
                  size_t width, float *result);
} cr_thermal_kernels;

CR_DECLARE_KERNELS(cr_thermal_kernels, cr_thermal_kernel_set)

#endif
