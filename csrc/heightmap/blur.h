/* Blurring a map in time that does not depend on the radius. */
#ifndef CR_HEIGHTMAP_BLUR_H
#define CR_HEIGHTMAP_BLUR_H

#include "core/grid.h"

/* Blurs `values` in place with a bell whose standard deviation is about `radius` samples. It is
 * quick, but on a slope it lags more at the last rows and columns than at the first. */
void cr_blur_map(float *values, uint32_t width, uint32_t height, double radius);

/* Smooth noise with a standard deviation of about 1, and bumps a few times `radius` wide. */
void cr_blurred_noise(float *values, uint32_t width, uint32_t height, double radius, uint64_t seed);

/* A mean over a tent of twice the reach, in samples. It treats all edges alike, so it suits
 * comparing ground with its surroundings. `spare` is as large as the map, and `to` may be `from`.
 */
void cr_average_map(cr_grid from, double reach_x, double reach_z, float *spare, float *to);

#endif
