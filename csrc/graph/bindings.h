/* What one build knows of each node: a parameter's value, a seed, and who uses it. */
#ifndef CR_GRAPH_BINDINGS_H
#define CR_GRAPH_BINDINGS_H

#include "graph/build.h"

/* Sets `build->bindings`, which is released even if this fails. */
craton_status cr_bind(cr_build *build, const craton_graph *graph,
                      const craton_graph_link *parameters, size_t count);
void cr_bindings_release(cr_build *build);

/* Whether a node may be asked for more than once even outside loops. */
bool cr_is_shared(const cr_build *build, const craton_graph *node);

#endif
