/* One build of a graph: what an operation's `make` or `measure` may ask for. */
#ifndef CR_GRAPH_BUILD_H
#define CR_GRAPH_BUILD_H

#include "core/job.h"
#include "graph/dry_run.h"
#include "graph/geometry.h"
#include "graph/graph.h"

/* The element that the enclosing loops have come to. Outside any loop, `parts` is 0. */
struct cr_scope {
    uint32_t parts;
    double values[CR_ELEMENT_PART_COUNT][4];
};

struct cr_build {
    craton_context *context;
    craton_error *error;
    craton_graph_options options;
    const craton_graph *root;
    cr_job job;
    struct cr_bindings *bindings;     /* Parameters, and the seeds of random nodes. */
    struct cr_programs *programs;     /* Expressions, each compiled once. */
    struct cr_remembered *remembered; /* Geometry that is made once and used again. */
    uint64_t work;                    /* So far, in units of about one vertex. */
    uint64_t reported_work;
    bool is_blamed;         /* The error already names the geometry at fault. */
    bool is_blamed_by_name; /* And not by its operation alone. */
    /* Within `babylon_normals`: normals are plain vectors, which scale as positions do. */
    bool has_raw_normals;
    cr_dry_run dry_run;
};

/* What a parameter stands for in this build. Any other node is itself. */
const craton_graph *cr_resolve(const cr_build *build, const craton_graph *node);

/* A node's own random stream: a hash of the build's seed and the node's name or, with no name, its
 * place among the nameless nodes of its operation. Saving and loading keeps it. */
uint64_t cr_node_seed(const cr_build *build, const craton_graph *node);

/* One input's value, as wide as the port's widest type, or its default. It checks the port's
 * range. */
craton_status cr_input_values(cr_build *build, const craton_graph *node, uint32_t port,
                              const cr_scope *scope, double *values);

/* Adds one input's geometry, if it has any, to `geometry`. An error names the node at fault. */
craton_status cr_input_geometry(cr_build *build, const craton_graph *node, uint32_t port,
                                const cr_scope *scope, cr_geometry *geometry);

/* Refuses geometry of this size if it is past `max_vertices`, and counts it as work done. Call it
 * before allocating. */
craton_status cr_build_afford(cr_build *build, double vertex_count, double triangle_count);

/* The same for geometry that only places meshes which are already made. */
craton_status cr_build_afford_parts(cr_build *build, double vertex_count, double triangle_count,
                                    double part_count);

/* Counts work, in units of about one vertex. Fails past the build's share, or if cancelled. */
craton_status cr_build_spend(cr_build *build, double work);

/* Whether that much more work, and geometry of that many vertices, would be within the limits. */
bool cr_build_has_room(const cr_build *build, double work, double vertex_count);

/* Frees all that a build gathers as it runs. */
void cr_build_forget(cr_build *build);

/* Adds a node's geometry to `geometry`. */
craton_status cr_node_geometry(cr_build *build, const craton_graph *node, const cr_scope *scope,
                               cr_geometry *geometry);

/* One input's geometry as one mesh, which the caller releases and only reads. */
craton_status cr_input_mesh(cr_build *build, const craton_graph *node, uint32_t port,
                            const cr_scope *scope, craton_mesh **mesh);

/* Takes up to three values from a node's first input, unless it has them from the last time. */
typedef craton_status cr_measurer(cr_build *build, const cr_geometry *geometry, double *values);
craton_status cr_measure_once(cr_build *build, const craton_graph *node, const cr_scope *scope,
                              cr_measurer *measure, double *values);

/* The key of the scope's element, or 0 outside any loop. */
static inline uint64_t cr_scope_key(const cr_scope *scope)
{
    return scope->parts & CR_PART(KEY) ? (uint64_t)scope->values[CR_ELEMENT_KEY][0] + 1 : 0;
}

/* An `adjust_needs` for loops. An element's key comes from the key outside the loop, so a loop
 * whose inputs read the one reads the other. */
uint32_t cr_loop_needs(const craton_graph *node);

/* Frees `build->remembered`, which starts as NULL. */
void cr_remembered_release(cr_build *build);

#endif
