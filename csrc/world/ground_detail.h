/* The style's textures on a world's ground and paving. */
#ifndef CR_WORLD_GROUND_DETAIL_H
#define CR_WORLD_GROUND_DETAIL_H

#include "craton/material.h"
#include "craton/pbr_material.h"
#include "style/materials.h"
#include "world/world.h"

/* The ground's material, which is NULL for a world without biomes. */
craton_status cr_make_ground_detail(const craton_world *world, craton_pbr_material **ground,
                                    craton_error *error);

/* Gives that, and materials made from it, to the meshes of a scene that is finished, and shared
 * with nothing yet. */
craton_status cr_add_ground_detail(const craton_world *world, craton_pbr_material *ground,
                                   craton_scene *scene, craton_error *error);

/* Gives a material to the matte triangles of a mesh that has none, and is not shared. */
craton_status cr_dress_mesh(craton_mesh *mesh, craton_pbr_material *material, craton_error *error);

/* The same for a scene's meshes of one use. Those that are shared are copied first. */
craton_status cr_dress_use(craton_scene *scene, cr_ground_use use, craton_pbr_material *material,
                           craton_error *error);

#endif
