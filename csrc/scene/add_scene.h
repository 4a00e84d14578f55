/* Copying one node of a scene into another. */
#ifndef CR_SCENE_ADD_SCENE_H
#define CR_SCENE_ADD_SCENE_H

#include "scene/scene.h"

/* All but its children, its instances and its transform. `from` is not of `scene`. */
craton_status cr_copy_node(craton_scene *scene, craton_node parent, const cr_scene_node *from,
                           const craton_transform *transform, craton_node *node,
                           craton_error *error);

/* Adds a copy of the nodes below the root of `source`. A plain group on the first two levels, which
 * is unmoved and holds only children, becomes one with any that has its path and its extras. */
craton_status cr_scene_merge(craton_scene *scene, const craton_scene *source, craton_error *error);

#endif
