/* Jacobi sweeps over a level's cells. Each reads a cell's eight neighbours and no more. */
#ifndef CR_DRAINAGE_SWEEP_KERNELS_H
#define CR_DRAINAGE_SWEEP_KERNELS_H

#include "core/dispatch.h"

#define CR_UNREACHED 1e9F

/* Rows of `width` cells, which start at `first` and before `end`. A kernel may overrun each by two
 * vectors of floats, into the halo, which is thrown away. */
typedef struct cr_sweep {
    size_t first, end;
    size_t width, stride;
    const uint32_t *jitter; /* Four random bits for the length of each of a cell's steps. */
    const float *rise;      /* Metres over a cell's width, or CR_UNREACHED where it is pinned. */
} cr_sweep;

/* Loops with `i` as the index of a cell. */
#define CR_EACH_SWEPT(sweep, step)                                                                 \
    for (size_t row = (sweep).first; row < (sweep).end; row += (sweep).stride)                     \
        for (size_t i = row; i < row + (sweep).width; i += (step))

typedef struct cr_sweep_kernels {
    /* Each height becomes the least of itself and of a neighbour's plus the rise from there. */
    void (*relax)(const cr_sweep *sweep, const float *from, float *to);
    /* The step to the neighbour that gives that least, or CR_NO_STEP where it is pinned. */
    void (*choose_steps)(const cr_sweep *sweep, const float *heights, uint16_t *steps);
    /* Each count becomes 1 plus those of the cells that step to it. */
    void (*gather)(const cr_sweep *sweep, const uint16_t *steps, const uint16_t *from,
                   uint16_t *to);
    /* Stream power's steady state: the grade is the uplift over the root of the area drained. */
    void (*set_rises)(const cr_sweep *sweep, const float *pins, const float *uplift,
                      const float *counts, float cell, float *rises);
} cr_sweep_kernels;

CR_DECLARE_KERNELS(cr_sweep_kernels, cr_drainage_kernels)

#endif
