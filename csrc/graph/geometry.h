/* Geometry between nodes: placed meshes, which are merged only when a node needs their vertices. */
#ifndef CR_GRAPH_GEOMETRY_H
#define CR_GRAPH_GEOMETRY_H

#include "core/list.h"
#include "graph/graph.h"
#include "mesh/merge.h"

struct cr_geometry {
    cr_list parts; /* cr_mesh_part. Each mesh is retained, and is not written while it is shared. */
    uint64_t vertex_count;
    uint64_t triangle_count;
};

cr_geometry cr_geometry_empty(craton_context *context);
void cr_geometry_release(cr_geometry *geometry);

/* Retains the mesh. A NULL `map` leaves it where it is. */
craton_status cr_geometry_add(cr_geometry *geometry, const craton_mesh *mesh, const cr_affine *map,
                              craton_error *error);

/* All of it as one mesh, which may be shared: the caller releases it, and only reads it. */
craton_status cr_geometry_mesh(const cr_geometry *geometry, craton_mesh **mesh,
                               craton_error *error);

#endif
