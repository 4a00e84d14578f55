#include "io/godot_colliders.h"

#include "core/maths.h"
#include "craton/mesh_operations.h"
#include "craton/shapes.h"
#include "scene/scene.h"

#include <stdio.h>
#include <string.h>

static craton_status make_shape(craton_context *context, const cr_collider *collider,
                                craton_mesh **mesh, craton_error *error)
{
    const craton_collider_options *given = &collider->options;
    if (collider->mesh) {
        craton_mesh_retain(collider->mesh);
        *mesh = collider->mesh;
        return CRATON_OK;
    }
    if (collider->heightmap) {
        craton_meshing_options meshing;
        craton_meshing_options_init(&meshing, sizeof meshing);
        meshing.diagonal = given->diagonal;
        return craton_heightmap_to_mesh(collider->heightmap, &meshing, mesh, error);
    }
    if (given->shape == CRATON_COLLIDER_BOX) {
        craton_box_options box;
        craton_box_options_init(&box, sizeof box);
        memcpy(box.size, given->size, sizeof box.size);
        return craton_shape_box(context, &box, mesh, error);
    }
    craton_capsule_options capsule;
    craton_capsule_options_init(&capsule, sizeof capsule);
    capsule.segments = 8;
    capsule.cap_rings = 2;
    capsule.radius = given->radius;
    capsule.height = given->shape == CRATON_COLLIDER_SPHERE ? 2 * given->radius : given->height;
    return craton_shape_capsule(context, &capsule, mesh, error);
}

/* The mesh of a collider, where it lies in its node. */
static craton_status place_shape(craton_context *context, const cr_collider *collider,
                                 craton_mesh **mesh, craton_error *error)
{
    CR_TRY(make_shape(context, collider, mesh, error));
    craton_transform move;
    craton_transform_init(&move);
    memcpy(move.position, collider->options.offset, sizeof move.position);
    if (cr_transform_is_identity(&move))
        return CRATON_OK;
    craton_mesh *centred = *mesh;
    craton_status status = craton_mesh_transformed(centred, &move, mesh, error);
    craton_mesh_release(centred);
    return status;
}

/* A child for each copy of the node, which the importer turns into a static body. */
static craton_status add_bodies(craton_scene *scene, craton_node owner, size_t index,
                                craton_error *error)
{
    const cr_scene_node node = *cr_node_at(scene, owner);
    const cr_collider *collider = cr_node_colliders(&node) + index;
    const char *suffix = collider->mesh || collider->heightmap ? "colonly" : "convcolonly";
    const craton_instance *instances = craton_buffer_data(node.instances);
    craton_mesh *mesh = NULL;
    craton_status status = place_shape(scene->object.context, collider, &mesh, error);
    for (size_t i = 0; i < cr_node_copies(&node) && status == CRATON_OK; i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "body%zu-%s", scene->nodes.count, suffix);
        craton_transform place;
        if (instances)
            place = cr_transform_of_instance(&instances[i]);
        status = craton_scene_add(scene, owner, name, instances ? &place : NULL, mesh, NULL, error);
    }
    craton_mesh_release(mesh);
    return status;
}

static bool is_own_collider(const cr_scene_node *node)
{
    const cr_collider *collider = cr_node_colliders(node);
    if (node->instances || node->colliders.count != 1 || !node->mesh)
        return false;
    const double *offset = collider->options.offset;
    return collider->mesh == node->mesh && offset[0] == 0 && offset[1] == 0 && offset[2] == 0;
}

craton_status cr_name_colliders_for_godot(craton_scene *scene, craton_error *error)
{
    size_t count = scene->nodes.count;
    for (craton_node at = 0; at < count; at++) {
        if (!craton_scene_has(scene, at))
            continue;
        if (is_own_collider(cr_node_at(scene, at))) {
            char name[256];
            (void)snprintf(name, sizeof name, "%.250s-col", craton_scene_name(scene, at));
            CR_TRY(craton_scene_set_name(scene, at, name, error));
        } else {
            for (size_t i = 0; i < craton_scene_collider_count(scene, at); i++)
                CR_TRY(add_bodies(scene, at, i, error));
        }
        craton_scene_clear_colliders(scene, at);
    }
    return CRATON_OK;
}
