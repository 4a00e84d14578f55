/* Small scalar helpers, beside the public sine, cosine and the rest.
 * Of libm, use only what IEEE 754 defines exactly: sqrt, floor, ceil, fabs, fmod and the like. */
#ifndef CR_CORE_MATHS_H
#define CR_CORE_MATHS_H

#include "craton/maths.h"

#include <math.h>

#define CR_PI 3.14159265358979323846

/* These evaluate their arguments twice. */
#define CR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CR_MAX(a, b) ((a) > (b) ? (a) : (b))

/* NaN gives `low`. */
static inline double cr_clamp(double value, double low, double high)
{
    return value > low ? CR_MIN(value, high) : low;
}

static inline double cr_lerp(double a, double b, double t)
{
    return a + (b - a) * t;
}

/* 0 at `from`, 1 at `to`, and level at both. */
static inline double cr_smoothstep(double from, double to, double value)
{
    double t = cr_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* The length of (x, z). libm's hypot rounds differently from one platform to the next. */
static inline double cr_norm(double x, double z)
{
    return sqrt(x * x + z * z);
}

/* Across a square whose corners go row by row. */
static inline double cr_bilerp(const double corners[4], double east, double south)
{
    return cr_lerp(cr_lerp(corners[0], corners[1], east), cr_lerp(corners[2], corners[3], east),
                   south);
}

static inline size_t cr_divide_up(size_t count, size_t part)
{
    return count / part + (count % part != 0);
}

static inline size_t cr_round_up(size_t count, size_t multiple)
{
    return cr_divide_up(count, multiple) * multiple;
}

#endif
