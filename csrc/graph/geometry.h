/* Geometry between nodes: placed meshes, which are merged only when a node needs their vertices. */
#ifndef CR_GRAPH_GEOMETRY_H
#define CR_GRAPH_GEOMETRY_H

#include "core/list.h"
#include "graph/graph.h"
#include "mesh/merge.h"

struct cr_geometry {
    /* cr_mesh_part. A mesh is retained once for each run of it, and is not written while shared. */
    cr_list parts;
    uint64_t vertex_count;
    uint64_t triangle_count;
    /* Only in a dry run: parts are missing, and `vertex_count` includes this many for them. */
    bool has_gaps;
    uint64_t gap_vertices;
};

cr_geometry cr_geometry_empty(craton_context *context);
void cr_geometry_release(cr_geometry *geometry);

/* Retains the mesh. A NULL `map` leaves it where it is. */
craton_status cr_geometry_add(cr_geometry *geometry, const craton_mesh *mesh, const cr_affine *map,
                              craton_error *error);

void cr_geometry_add_gap(cr_geometry *geometry, uint64_t vertex_count);

/* Adds all of `other`, under `map` unless that is NULL. */
craton_status cr_geometry_append(cr_geometry *geometry, const cr_geometry *other,
                                 const cr_affine *map, craton_error *error);

typedef craton_status cr_mesh_remaker(void *data, const craton_mesh *from, craton_mesh **made);

/* Adds all of `other`, with each of its meshes remade once, so that instances stay instances. */
craton_status cr_geometry_remake(cr_geometry *geometry, const cr_geometry *other,
                                 cr_mesh_remaker *remake, void *data, craton_error *error);

/* All of it as one mesh, which may be shared: the caller releases it, and only reads it. */
craton_status cr_geometry_mesh(const cr_geometry *geometry, craton_mesh **mesh,
                               craton_error *error);

/* Rewrites the normals of what `cr_geometry_mesh` gave, so that each is its part's own under the
 * part's map, at whatever length and lean that leaves. */
void cr_geometry_stretch_normals(const cr_geometry *geometry, craton_mesh *merged);

/* A new mesh that shares its indices and a set of its attributes with `mesh`, and has no others. */
craton_status cr_mesh_share(const craton_mesh *mesh, uint32_t attributes, craton_mesh **result,
                            craton_error *error);

/* Puts a copy in the place of a mesh that anything else holds, in whole or in part. After a
 * failure, the mesh is released and NULL. */
craton_status cr_mesh_make_own(craton_mesh **mesh, craton_error *error);

/* A node for each mesh, with an instance for each of its parts. Sheared parts are merged. */
craton_status cr_geometry_scene(const cr_geometry *geometry, craton_scene **scene,
                                craton_error *error);

/* Scaled, turned by angles about z, x and y, then moved. */
cr_affine cr_affine_from(const double translation[3], const double angles[3],
                         const double scale[3]);

/* Refuses a 4 x 4 matrix that has perspective. */
craton_status cr_affine_from_matrix(const double *matrix, cr_affine *map, craton_error *error);

#endif
