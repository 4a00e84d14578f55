/* A dry run builds a graph but for the meshes that loops make afresh on each turn, and whatever
 * needs their vertices. It counts only work and vertices that the real build is sure to have, so a
 * limit that it passes is really passed, and is found at a fraction of the cost. */
#ifndef CR_GRAPH_DRY_RUN_H
#define CR_GRAPH_DRY_RUN_H

#include "graph/graph.h"

/* A status that ends the nearest geometry node, whose result is then a gap. */
enum { CR_OMITTED = -1 };

typedef struct cr_dry_run {
    bool is_on;
    bool was_made;
    uint64_t omitted_vertices; /* The least that the node now being omitted would have had. */
} cr_dry_run;

/* Fails if the whole build is sure to pass a limit. Later calls do nothing. */
craton_status cr_dry_run_once(cr_build *build);

/* Whether this is a dry run, and a loop would make the node again. */
bool cr_dry_run_omits(const cr_build *build, const craton_graph *node, const cr_scope *scope);

/* Gives CR_OMITTED. */
craton_status cr_omit(cr_build *build, uint64_t least_vertices);

#endif
