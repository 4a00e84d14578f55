/* Running a program over one block after another, on one thread. */
#ifndef CR_FIELD_MACHINE_H
#define CR_FIELD_MACHINE_H

#include "field/noise.h"
#include "field/program.h"

typedef struct cr_machine {
    const cr_program *program;
    const cr_operation_kernels *operations;
    cr_fractal_kernel sum_octaves;
    cr_extent block;
    double *slots[CR_SHAPE_COUNT];
    float *floats;
    void *lattice;
} cr_machine;

/* The bytes that a machine needs for blocks up to `largest`: a multiple of CR_ALIGNMENT. */
size_t cr_machine_size(const cr_program *program, cr_extent largest);

/* Sets a machine up for one block, in memory of that size. */
cr_machine cr_machine_for(const craton_context *context, const cr_program *program, cr_extent block,
                          void *memory);

/* Where an instruction's values lie. Fill in those of instructions 0 to 2 before running. */
cr_values cr_machine_values(const cr_machine *machine, uint32_t instruction);

/* Leaves a float for each sample at `floats`. False if any of them is not finite. */
bool cr_machine_run(const cr_machine *machine);

#endif
