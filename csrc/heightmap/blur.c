/* A running average, taken each way along each axis, twice. */
#include "heightmap/blur.h"

#include "core/hash.h"
#include "core/maths.h"

#include <stdbool.h>
#include <stddef.h>

enum { ROWS_AT_ONCE = 8 };

/* Keeps a fading tail clear of subnormal numbers, which are slow. */
#define TRACE 1e-20F

static void follow_row(float *restrict row, const float *restrict last, size_t width, float carry)
{
    for (size_t x = 0; x < width; x++)
        row[x] = row[x] * (1 - carry) + TRACE + last[x] * carry;
}

/* Several rows go side by side, since each sample must wait for the one before it. */
static void blur_rows(float *values, size_t width, size_t rows, float carry)
{
    for (size_t x = 1; x < width; x++)
        for (size_t i = x; i < rows * width; i += width)
            values[i] = values[i] * (1 - carry) + TRACE + values[i - 1] * carry;
    for (size_t x = width - 1; x-- > 0;)
        for (size_t i = x; i < rows * width; i += width)
            values[i] = values[i] * (1 - carry) + TRACE + values[i + 1] * carry;
}

void cr_blur_map(float *values, uint32_t width, uint32_t height, double radius)
{
    double variance = radius * radius / 4; /* Of each of the four runs along an axis. */
    float carry = (float)(1 + (1 - sqrt(1 + 4 * variance)) / (2 * variance));
    for (int pass = 0; pass < 2; pass++) {
        for (size_t z = 0; z < height; z += ROWS_AT_ONCE)
            blur_rows(values + z * width, width, CR_MIN(height - z, (size_t)ROWS_AT_ONCE), carry);
        for (size_t z = 1; z < height; z++)
            follow_row(values + z * width, values + (z - 1) * width, width, carry);
        for (size_t z = height - 1; z-- > 0;)
            follow_row(values + z * width, values + (z + 1) * width, width, carry);
    }
}

void cr_blurred_noise(float *values, uint32_t width, uint32_t height, double radius, uint64_t seed)
{
    float size = (float)(4.6 * radius / 32768);
    for (uint32_t z = 0, i = 0; z < height; z++)
        for (uint32_t x = 0; x < width; x++, i++) {
            /* The blur repeats the border, whose noise would count many times over. */
            bool is_border = x == 0 || z == 0 || x + 1 == width || z + 1 == height;
            int32_t draw = (int32_t)(cr_mix(seed + i * CR_GOLDEN_GAMMA) >> 48) - 32768;
            values[i] = is_border ? 0 : size * (float)draw;
        }
    cr_blur_map(values, width, height, radius);
}
