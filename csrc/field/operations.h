/* Element-wise work on a block's values. */
#ifndef CR_FIELD_OPERATIONS_H
#define CR_FIELD_OPERATIONS_H

#include "core/dispatch.h"
#include "craton/field.h"
#include "field/block.h"

enum { CR_OPERATION_COUNT = CRATON_OPERATION_REMAP + 1, CR_MAX_INPUTS = 5 };

/* Each writes `extent` to `out`, with no gap between rows. */
typedef struct cr_operation_kernels {
    void (*apply)(craton_operation operation, const cr_values *inputs, cr_extent extent,
                  double *out);

    /* The distance from the three `coordinates` to a polyline of (x, y, z) points. */
    void (*distance)(const double *points, size_t point_count, const cr_values *coordinates,
                     cr_extent extent, double *out);

    bool (*all_within)(const double *values, size_t count, double limit);

    void (*widen)(const float *values, size_t count, double *out);

    /* False if a value is NaN or too large for a float. */
    bool (*narrow)(cr_values values, cr_extent extent, float *out);
} cr_operation_kernels;

CR_DECLARE_KERNELS(cr_operation_kernels, cr_operations)

#endif
