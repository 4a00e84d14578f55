/* A world's water in its scene. */
#ifndef CR_WORLD_WATER_SCENE_H
#define CR_WORLD_WATER_SCENE_H

#include "craton/world.h"

#include <stdbool.h>

/* The water stage's `add_to_scene`. */
craton_status cr_add_water_to_scene(const craton_world *own, const craton_world *whole,
                                    craton_scene *scene, craton_error *error);

/* Takes over `mesh`, which may be NULL. */
craton_status cr_add_water_mesh(craton_scene *scene, craton_node group, const char *name,
                                craton_mesh *mesh, bool is_solid, craton_error *error);

#endif
