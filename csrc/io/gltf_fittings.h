/* Lights, colliders and the environment as glTF. docs/scenes.md gives the form of the extras. */
#ifndef CR_IO_GLTF_FITTINGS_H
#define CR_IO_GLTF_FITTINGS_H

#include "io/gltf.h"
#include "scene/scene.h"

/* Returns its index among the lights. */
int32_t cr_gltf_add_light(cr_gltf *gltf, const craton_light_options *light);

/* Returns the index of a node that holds it. */
int32_t cr_gltf_add_sun(cr_gltf *gltf, const craton_environment_options *environment);

/* These write into the object that is open. */

void cr_gltf_put_transform(cr_json_writer *json, const craton_transform *transform);

/* `accessors` are a mesh's positions and indices, or a heightfield's heights. */
void cr_gltf_put_collider(cr_json_writer *json, const cr_collider *collider,
                          const int32_t accessors[2]);

void cr_gltf_put_environment(cr_json_writer *json, const craton_environment_options *environment);

#endif
