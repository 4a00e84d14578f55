/* Telling whether points lie inside a closed mesh. */
#ifndef CR_MESH_INTERIOR_H
#define CR_MESH_INTERIOR_H

#include "mesh/bvh.h"
#include "mesh/mesh.h"

typedef struct cr_interior {
    const craton_mesh *mesh; /* Only lent. */
    cr_bvh_item *items;
    cr_list nodes;
    double low[3], high[3];
} cr_interior;

/* Positions must be finite. Release it even if this fails. */
craton_status cr_interior_begin(const craton_mesh *mesh, cr_interior *interior,
                                craton_error *error);
void cr_interior_release(cr_interior *interior);

/* Solids that overlap or touch count as one. Adds the boxes and triangles tried to `tests`. */
bool cr_interior_holds(const cr_interior *interior, const double point[3], size_t *tests);

#endif
