/* Sharing a mesh that lies on the ground between windows. */
#ifndef CR_ENDLESS_MESH_CROP_H
#define CR_ENDLESS_MESH_CROP_H

#include "endless/window.h"
#include "mesh/mesh.h"

/* A new mesh of the triangles whose middles the window holds, or NULL if there are none. `mesh` is
 * in metres from `from`, and has no named materials. The new one is in metres from `origin`. */
craton_status cr_crop_mesh(const craton_mesh *mesh, cr_vec2 from, cr_window window, cr_vec2 origin,
                           craton_mesh **cropped, craton_error *error);

#endif
