/* A block of samples, and the arrays of values that a program keeps for it. */
#ifndef CR_FIELD_BLOCK_H
#define CR_FIELD_BLOCK_H

#include "core/simd.h"

/* A grid is cut into tiles of at most this size. A list of points is cut into single rows. */
enum { CR_TILE_COLUMNS = 128, CR_TILE_ROWS = 72, CR_POINT_COLUMNS = 512 };

/* What a value depends on. On a grid, x is the column's alone, and so is anything made only of x.
 * Such a value is stored once and computed once, not once a row. */
enum { CR_BY_COLUMN = 1, CR_BY_ROW = 2, CR_SHAPE_COUNT = 4 };

typedef struct cr_extent {
    size_t rows;
    size_t columns; /* A multiple of CR_MAX_LANES. The padding holds real, unused samples. */
} cr_extent;

/* A value that is the same along a row is stored CR_MAX_LANES times, to be loaded as a vector. */
typedef struct cr_values {
    double *data;
    size_t row_stride;
    size_t column_mask;
} cr_values;

/* The caller's memory that the next block will use. Kernels fetch it a little at a time while they
 * compute, since waiting for it all at once costs a tenth of the time for scattered points. */
typedef struct cr_read_ahead {
    const double *coordinates[3];
    const float *values;
    size_t done;
    size_t count;
} cr_read_ahead;

static inline void cr_read_ahead_some(cr_read_ahead *ahead)
{
    enum { LINE = 64, SAMPLES = 64 };
    if (!ahead || ahead->done + SAMPLES > ahead->count)
        return;
    for (int axis = 0; axis < 3; axis++)
        for (size_t i = 0; ahead->coordinates[axis] && i < SAMPLES; i += LINE / sizeof(double))
            __builtin_prefetch(ahead->coordinates[axis] + ahead->done + i, 0, 2);
    for (size_t i = 0; i < SAMPLES; i += LINE / sizeof(float))
        __builtin_prefetch(ahead->values + ahead->done + i, 1, 2);
    ahead->done += SAMPLES;
}

static inline cr_extent cr_extent_of(cr_extent block, unsigned shape)
{
    return (cr_extent){shape & CR_BY_ROW ? block.rows : 1,
                       shape & CR_BY_COLUMN ? block.columns : CR_MAX_LANES};
}

static inline double *cr_value_at(cr_values values, size_t row, size_t column)
{
    return values.data + row * values.row_stride + (column & values.column_mask);
}

#endif
