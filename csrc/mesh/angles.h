/* The angle at each corner of a mesh. They are found a block at a time, so ask in order. */
#ifndef CR_MESH_ANGLES_H
#define CR_MESH_ANGLES_H

#include "core/dispatch.h"
#include "mesh/mesh.h"

enum { CR_ANGLES_PER_BLOCK = 192 }; /* Whole triangles, and whole vectors. */

/* Start it as {.mesh = mesh}. */
typedef struct cr_angles {
    const craton_mesh *mesh;
    size_t first;
    size_t count;
    double block[CR_ANGLES_PER_BLOCK];
} cr_angles;

typedef struct cr_angles_kernels {
    void (*fill)(cr_angles *angles,
                 size_t corner); /* With the block that starts at its triangle. */
} cr_angles_kernels;

CR_DECLARE_KERNELS(cr_angles_kernels, cr_angles_kernel_set)

/* `corner` is a place in the mesh's indices. */
static inline double cr_corner_angle(cr_angles *angles, size_t corner)
{
    if (corner - angles->first >= angles->count)
        cr_angles_kernel_set(angles->mesh->object.context)->fill(angles, corner);
    return angles->block[corner - angles->first];
}

#endif
