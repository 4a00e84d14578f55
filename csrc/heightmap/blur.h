/* Blurring a map in time that does not depend on the radius. */
#ifndef CR_HEIGHTMAP_BLUR_H
#define CR_HEIGHTMAP_BLUR_H

#include <stdint.h>

/* Blurs `values` in place with a bell whose standard deviation is about `radius` samples. */
void cr_blur_map(float *values, uint32_t width, uint32_t height, double radius);

/* Smooth noise with a standard deviation of about 1, and bumps a few times `radius` wide. */
void cr_blurred_noise(float *values, uint32_t width, uint32_t height, double radius, uint64_t seed);

#endif
