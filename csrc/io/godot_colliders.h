/* Colliders as Godot's importer finds them: meshes whose nodes' names end in a suffix. */
#ifndef CR_IO_GODOT_COLLIDERS_H
#define CR_IO_GODOT_COLLIDERS_H

#include "craton/scene.h"

/* Replaces every collider of `scene`. */
craton_status cr_name_colliders_for_godot(craton_scene *scene, craton_error *error);

#endif
