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
