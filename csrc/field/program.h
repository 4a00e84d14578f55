/* A field as a flat list of instructions, each of which makes one value for a block of samples. */
#ifndef CR_FIELD_PROGRAM_H
#define CR_FIELD_PROGRAM_H

#include "core/list.h"
#include "field/field.h"

typedef struct cr_instruction {
    /* An operation, a constant, a coordinate, a noise, a distance, samples or a curve. The nodes
     * that move space have become arithmetic on coordinates. */
    cr_node_kind kind;
    uint32_t input_count;
    uint32_t inputs[CR_MAX_INPUTS]; /* Earlier instructions. */
    uint32_t shape;                 /* CR_BY_COLUMN and CR_BY_ROW. */
    uint32_t slot;                  /* Among the arrays of that shape. */
    bool on_lattice;                /* A noise that can take the lattice-row path. */
    double constant;
    const void *data; /* A cr_noise, a sampling cr_node, cr_spans or (x, y, z) points. */
    size_t data_count;
} cr_instruction;

/* The first three instructions are x, y and z, which whoever runs the program fills in. */
typedef struct cr_program {
    cr_list instructions;
    uint32_t result;
    uint32_t slot_counts[CR_SHAPE_COUNT];
    bool uses_lattice;
    cr_scratch data;
} cr_program;

/* The field's program, compiled on first use. It lives as long as the field. */
craton_status cr_field_program(const craton_field *field, uint32_t dimensions, bool for_grid,
                               const cr_program **program, craton_error *error);

void cr_program_free(cr_program *program);

static inline cr_instruction *cr_instruction_at(const cr_program *program, size_t index)
{
    return (cr_instruction *)program->instructions.items + index;
}

/* Drops the instructions that the result does not need, and gives the rest their slots. */
craton_status cr_program_schedule(cr_program *program, craton_error *error);

#endif
