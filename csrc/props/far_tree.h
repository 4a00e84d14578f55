/* A stand-in for any plant, to be seen from some hundreds of metres away. */
#ifndef CR_PROPS_FAR_TREE_H
#define CR_PROPS_FAR_TREE_H

#include "craton/mesh.h"

/* Releases `*mesh` for one of at most 23 triangles, of the same outline and colours, unless it has
 * no more than that. `color` is sRGB, for a mesh whose own are in materials. */
craton_status cr_replace_with_far_tree(craton_mesh **mesh, double foot_radius, uint32_t color,
                                       craton_error *error);

#endif
