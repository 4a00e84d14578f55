/* How much memory a mesh holds. */
#ifndef CR_MESH_SIZE_H
#define CR_MESH_SIZE_H

#include "mesh/mesh.h"

/* Bytes, without its materials. It may be NULL. */
static inline size_t cr_mesh_size(const craton_mesh *mesh)
{
    if (!mesh)
        return 0;
    size_t size = sizeof *mesh + mesh->indices->size;
    for (size_t i = 0; i < CR_ATTRIBUTE_COUNT; i++)
        size += mesh->attributes[i] ? mesh->attributes[i]->size : 0;
    return size + (mesh->material_indices ? mesh->material_indices->size : 0);
}

#endif
