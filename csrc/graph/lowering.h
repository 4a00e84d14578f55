/* Turning value nodes into a field program. A vector or a matrix is one register for each number.
 */
#ifndef CR_GRAPH_LOWERING_H
#define CR_GRAPH_LOWERING_H

#include "field/assembler.h"
#include "graph/expression.h"

/* What fills a run of a program's inputs: one number of an element's part, or a whole measure. */
typedef struct cr_feed {
    const craton_graph *node; /* The measure, or the first node that read the part. */
    uint32_t width;           /* How many inputs. */
    bool varies;              /* From one element to the next. */
    bool is_optional;         /* It is 0 where the part is missing. */
    cr_element_part part;     /* CR_ELEMENT_PART_COUNT for a measure. */
    uint32_t component;
    double values[CR_MAX_WIDTH]; /* During an evaluation, unless it varies. */
    double *column;              /* During an evaluation, if it is a measure that varies. */
} cr_feed;

typedef struct cr_expression {
    cr_program *program; /* Its results are the numbers of each output in turn. */
    cr_list feeds;
} cr_expression;

struct cr_lowering {
    cr_assembler code;
    const cr_build *build;
    uint32_t varying_parts;
    cr_list feeds;
    cr_map known;      /* A node's place in `registers`, or the register of a part's number. */
    cr_list registers; /* uint32_t. */
};

/* Compiles the outputs for a loop that gives `varying_parts`. */
craton_status cr_expression_compile(const cr_build *build, uint32_t varying_parts,
                                    const cr_value_output *outputs, size_t output_count,
                                    cr_expression *expression);
void cr_expression_release(cr_expression *expression);

/* `width` registers for an input or its default. A number fills them all. */
void cr_lower_input(cr_lowering *work, const craton_graph *node, uint32_t port, uint32_t width,
                    uint32_t *registers);

/* The register for one number of the element. */
uint32_t cr_lower_part(cr_lowering *work, const craton_graph *node, cr_element_part part,
                       uint32_t component, bool is_optional);

/* The field or texture at a port, or NULL after a failure. */
const cr_graph_constant *cr_lower_constant(cr_lowering *work, const craton_graph *node,
                                           uint32_t port);

/* For `multiply`, when both of its inputs are matrices. */
void cr_lower_matrix_product(cr_lowering *work, const craton_graph *node, uint32_t *registers);

/* The width of an input or of its default. */
uint32_t cr_input_width(const craton_graph *node, uint32_t port);

/* A `check` for a node that is as wide as its widest input, the others being as wide or numbers. */
craton_status cr_check_widest(const craton_graph *node, craton_graph_type *type,
                              craton_error *error);

#endif
