/* Copying one node of a scene into another. */
#ifndef CR_SCENE_ADD_SCENE_H
#define CR_SCENE_ADD_SCENE_H

#include "scene/scene.h"

/* All but its children, its instances and its transform. `from` is not of `scene`. */
craton_status cr_copy_node(craton_scene *scene, craton_node parent, const cr_scene_node *from,
                           const craton_transform *transform, craton_node *node,
                           craton_error *error);

#endif
