/* Value nodes, compiled to a field program and run over blocks of elements. */
#ifndef CR_GRAPH_EXPRESSION_H
#define CR_GRAPH_EXPRESSION_H

#include "graph/build.h"

/* One part of every element: packed floats or packed doubles. With neither, element i has i. */
typedef struct cr_column {
    const float *floats;
    const double *doubles;
} cr_column;

/* What a loop gives its expressions. Parts that it does not have come from the scope. */
typedef struct cr_elements {
    size_t count;
    uint32_t parts;
    /* An element's key is a hash of `key` and its number in the key's column. */
    cr_column columns[CR_ELEMENT_PART_COUNT];
    uint64_t key;
} cr_elements;

/* Where one value goes: `width` floats or doubles for each element. A number fills a vector. */
typedef struct cr_value_output {
    const craton_graph *value;
    uint32_t width;
    float *floats;
    double *doubles;
} cr_value_output;

/* Works the outputs out for every element, on the context's threads if there are many. What they
 * share is computed once an element, and what does not depend on the element once in all. An output
 * may overwrite a column. A NULL `elements` is one element, the scope's. Reading a part that
 * neither has is an error, and so is a result that is not finite. */
craton_status cr_evaluate(cr_build *build, const cr_scope *scope, const cr_elements *elements,
                          const cr_value_output *outputs, size_t output_count);

/* The scope within the loop, at one element. */
cr_scope cr_scope_at(const cr_scope *outer, const cr_elements *elements, size_t index);

/* Frees `build->programs`, which starts as NULL. */
void cr_programs_release(cr_build *build);

#endif
