#include "scene/batches.h"

bool cr_triangle_blends(const craton_mesh *mesh, size_t triangle)
{
    const float *colors = cr_mesh_values(mesh, CRATON_ATTRIBUTE_COLOR);
    for (size_t i = 3 * triangle; colors && i < 3 * triangle + 3; i++)
        if (colors[4 * (size_t)cr_mesh_indices(mesh)[i] + 3] < 1)
            return true;
    return false;
}

uint32_t cr_mesh_count_blended(const craton_mesh *mesh)
{
    uint32_t count = 0;
    if (mesh->attributes[CRATON_ATTRIBUTE_COLOR])
        for (size_t i = 0; i < mesh->triangle_count; i++)
            count += cr_triangle_blends(mesh, i);
    return count;
}

bool cr_node_is_drawn(const cr_scene_node *node)
{
    return node->mesh && node->mesh->triangle_count > 0 && cr_node_copies(node) > 0;
}

bool cr_node_is_batched(const cr_scene_node *node)
{
    if (!node->instances || !cr_node_is_drawn(node))
        return false;
    const craton_instance *instances = node->instances->data;
    for (size_t i = 0; i < cr_node_copies(node); i++) {
        const float *scale = instances[i].scale;
        if ((scale[0] < 0) ^ (scale[1] < 0) ^ (scale[2] < 0))
            return false;
    }
    return true;
}
