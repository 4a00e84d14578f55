/* Normals from the fan of triangles round each vertex. Each vertex gathers its own sum, in a fixed
 * order, so a part gives the same bits as the whole, on any number of threads. */
#ifndef CR_MESH_NORMALS_H
#define CR_MESH_NORMALS_H

#include "craton/deform.h"
#include "mesh/mesh.h"
#include "mesh/point.h"

/* The triangles at each vertex. With `firsts` (see vertices.h), each goes to the vertex's first. */
craton_status cr_fans_create(const craton_mesh *mesh, const uint32_t *firsts, craton_buffer **fans,
                             craton_error *error);

/* Sets all the normals, which the mesh must have. `firsts` is the one that made the fans. */
craton_status cr_fans_refresh(craton_mesh *mesh, const craton_buffer *fans, const uint32_t *firsts,
                              craton_weighting weighting, craton_error *error);

/* Both of those, keeping no fans. */
craton_status cr_fan_normals(craton_mesh *mesh, const uint32_t *firsts, craton_weighting weighting,
                             craton_error *error);

/* Sets all the normals, which the mesh must have, in one pass over its triangles. It is the quick
 * way where they are wanted once, and differs from the fans' by rounding. */
craton_status cr_sum_normals(craton_mesh *mesh, craton_weighting weighting, craton_error *error);

/* Brings any tangents into line with the positions and normals, and allocates nothing. They follow
 * the UVs or, with none, are only made square to the normals. Their handedness stays. */
void cr_refresh_tangents(craton_mesh *mesh);

#endif
