/* How a scene falls into draw calls. Counting and export both go by this, so they agree. */
#ifndef CR_SCENE_BATCHES_H
#define CR_SCENE_BATCHES_H

#include "mesh/mesh.h"
#include "scene/scene.h"

/* Whether a corner's alpha is below 1. Such triangles are drawn apart from a mesh's others, since
 * engines do not sort what they blend by triangle. */
bool cr_triangle_blends(const craton_mesh *mesh, size_t triangle);
uint32_t cr_mesh_count_blended(const craton_mesh *mesh);

/* Whether it shows a triangle. */
bool cr_node_is_drawn(const cr_scene_node *node);

/* Whether it is drawn, and has instances that a GPU can draw together. It cannot if one mirrors,
 * because that one's triangles are wound the other way. */
bool cr_node_is_batched(const cr_scene_node *node);

#endif
