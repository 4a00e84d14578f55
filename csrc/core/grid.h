/* A borrowed, row-major grid of floats: checking it, and reading between its samples. */
#ifndef CR_CORE_GRID_H
#define CR_CORE_GRID_H

#include "core/error.h"
#include "craton/grid.h"

/* No height or coordinate may be larger, so that sums and squares of them stay finite. */
#define CR_MAX_MAGNITUDE 1e15
#define CR_MIN_SPACING 1e-9
#define CR_MAX_SPACING 1e9

typedef struct cr_grid {
    const float *values;
    uint32_t width;
    uint32_t height;
} cr_grid;

/* For CR_CHOICE. */
extern const char *const cr_interpolation_names[3];
extern const char *const cr_edge_names[2];

/* Refuses a side of 0 and sizes past the limits. Call it before allocating. */
craton_status cr_grid_check_size(uint64_t width, uint64_t height, craton_error *error);

/* Refuses NaN and anything past CR_MAX_MAGNITUDE, naming the first such sample as a `what`. */
craton_status cr_grid_check_values(cr_grid grid, const char *what, craton_error *error);

/* The samples and weights that make up one position along one axis. */
typedef struct cr_taps {
    uint32_t count;
    uint32_t index[4];
    double weight[4];
} cr_taps;

/* `position` is in samples, with sample i at i. Any value is safe, NaN too. */
cr_taps cr_grid_taps(double position, uint32_t size, craton_interpolation interpolation,
                     craton_edge edge);

/* Taps depend on one axis alone, so a resampler can work them out once a column and once a row. */
static inline double cr_grid_blend(cr_grid grid, const cr_taps *x, const cr_taps *z)
{
    double sum = 0;
    for (uint32_t j = 0; j < z->count; j++) {
        const float *row = grid.values + (size_t)z->index[j] * grid.width;
        double along = 0;
        for (uint32_t i = 0; i < x->count; i++)
            along += x->weight[i] * (double)row[x->index[i]];
        sum += z->weight[j] * along;
    }
    return sum;
}

#endif
