/* Copying one scene into another. */
#include "scene/add_scene.h"

#include "scene/model_instances.h"

#include <string.h>

/* `count` and `items` stand only if `is_given`, since no instances is not the same as none. */
typedef struct instancing {
    bool is_given;
    const craton_instance *items;
    size_t count;
} instancing;

typedef struct scene_copy {
    craton_scene *scene;
    const craton_scene *source; /* It may be `scene`, so only its first `count` nodes are read. */
    size_t count;
    craton_node *copies; /* By the source's numbers. */
    craton_error *error;
    craton_node_kind kind; /* For the nodes that have none. */
    bool merges_groups;
} scene_copy;

static craton_status copy_contents(const scene_copy *work, const cr_scene_node *from,
                                   craton_node to)
{
    cr_scene_node *copy = cr_node_at(work->scene, to);
    copy->light = from->light;
    copy->kind = from->kind == CRATON_KIND_NONE ? work->kind : from->kind;
    craton_buffer_retain(from->extras);
    copy->extras = from->extras;
    CR_TRY(craton_scene_set_mesh(work->scene, to, from->mesh, work->error));
    for (size_t i = 0; i < from->colliders.count; i++) {
        const cr_collider *collider = cr_node_colliders(from) + i;
        CR_TRY(craton_scene_add_collider(work->scene, to, collider->mesh, collider->heightmap,
                                         &collider->options, work->error));
    }
    return CRATON_OK;
}

craton_status cr_copy_node(craton_scene *scene, craton_node parent, const cr_scene_node *from,
                           const craton_transform *transform, craton_node *node,
                           craton_error *error)
{
    CR_TRY(craton_scene_add(scene, parent, from->name, transform, NULL, node, error));
    return copy_contents(&(scene_copy){.scene = scene, .error = error}, from, *node);
}

static bool is_plain_group(const cr_scene_node *node)
{
    return node->first_child != CRATON_NO_NODE && !node->mesh && !node->instances &&
           node->colliders.count == 0 && node->light.struct_size == 0 &&
           cr_transform_is_identity(&node->transform);
}

/* The group that one of the source's becomes one with, or CRATON_NO_NODE. */
static craton_node like_group(const scene_copy *work, craton_node node)
{
    const craton_scene *source = work->source;
    craton_node parent = cr_node_at(source, node)->parent;
    if (!work->merges_groups || node == CRATON_ROOT_NODE ||
        !is_plain_group(cr_node_at(source, node)) ||
        (parent != CRATON_ROOT_NODE && cr_node_at(source, parent)->parent != CRATON_ROOT_NODE))
        return CRATON_NO_NODE;
    craton_node at = craton_scene_first_child(work->scene, work->copies[parent]);
    for (; at != CRATON_NO_NODE; at = craton_scene_next_sibling(work->scene, at))
        if (strcmp(craton_scene_name(work->scene, at), craton_scene_name(source, node)) == 0 &&
            strcmp(craton_scene_extras(work->scene, at), craton_scene_extras(source, node)) == 0 &&
            is_plain_group(cr_node_at(work->scene, at)))
            break;
    return at;
}

/* Without `are_placed`, the copies get neither transforms nor instances. */
static craton_status copy_nodes(const scene_copy *work, craton_node top, bool are_placed)
{
    work->copies[CRATON_ROOT_NODE] = top;
    for (craton_node node = 0; node < work->count; node++) {
        const cr_scene_node from = *cr_node_at(work->source, node);
        if (!from.is_live)
            continue;
        craton_node like = like_group(work, node);
        if (like != CRATON_NO_NODE) {
            work->copies[node] = like;
            continue;
        }
        if (node != CRATON_ROOT_NODE)
            CR_TRY(craton_scene_add(work->scene, work->copies[from.parent], from.name,
                                    are_placed ? &from.transform : NULL, NULL, &work->copies[node],
                                    work->error));
        else if (work->merges_groups)
            continue;
        CR_TRY(copy_contents(work, &from, work->copies[node]));
        if (are_placed && from.instances)
            CR_TRY(craton_scene_set_instances(work->scene, work->copies[node], from.instances->data,
                                              cr_node_copies(&from), work->error));
    }
    return CRATON_OK;
}

static bool has_light(const scene_copy *work)
{
    for (craton_node number = 0; number < work->count; number++) {
        const cr_scene_node *node = cr_node_at(work->source, number);
        if (node->is_live && node->light.struct_size > 0)
            return true;
    }
    return false;
}

static craton_status instance_nodes(const scene_copy *work, instancing instances,
                                    cr_affine *to_model)
{
    to_model[CRATON_ROOT_NODE] = CR_IDENTITY;
    for (craton_node node = 0; node < work->count; node++) {
        const cr_scene_node *from = cr_node_at(work->source, node);
        if (!from->is_live)
            continue;
        if (node != CRATON_ROOT_NODE) {
            cr_affine to_parent = cr_affine_of(&from->transform);
            to_model[node] = cr_affine_compose(&to_model[from->parent], &to_parent);
        }
        craton_node copy = work->copies[node];
        bool marks_a_spot = craton_scene_first_child(work->scene, copy) == CRATON_NO_NODE &&
                            !cr_affine_is_identity(&to_model[node]);
        if (!from->mesh && from->colliders.count == 0 && !from->instances && !marks_a_spot)
            continue;
        CR_TRY(cr_node_check_instances(work->source, node, work->error));
        craton_status status = cr_instance_part(work->scene, copy, from, &to_model[node],
                                                instances.items, instances.count, work->error);
        CR_TRY(cr_blame_scene_node(work->source, node, status, work->error));
    }
    return CRATON_OK;
}

static craton_status fill_with_instances(const scene_copy *work, craton_node top,
                                         instancing instances)
{
    CR_TRY(copy_nodes(work, top, false));
    cr_affine *to_model =
        cr_allocate(work->scene->object.context, work->count, sizeof *to_model, work->error);
    craton_status status =
        to_model ? instance_nodes(work, instances, to_model) : CRATON_ERROR_MEMORY;
    cr_free(to_model);
    return status;
}

static craton_status fill(const scene_copy *work, craton_node top, instancing instances)
{
    if (!instances.is_given)
        return copy_nodes(work, top, true);
    if (!has_light(work))
        return fill_with_instances(work, top, instances);
    for (size_t i = 0; i < instances.count; i++) {
        craton_transform transform = cr_transform_of_instance(&instances.items[i]);
        craton_node copy = CRATON_NO_NODE;
        CR_TRY(craton_scene_add(work->scene, top, NULL, &transform, NULL, &copy, work->error));
        CR_TRY(copy_nodes(work, copy, true));
    }
    return CRATON_OK;
}

static craton_status add_copy(craton_scene *scene, craton_node parent, const char *name,
                              const craton_transform *transform, const craton_scene *source,
                              instancing instances, craton_node *node, craton_error *error)
{
    if (node)
        *node = CRATON_NO_NODE;
    CR_TRY(cr_scene_check_node(scene, parent, error));
    CR_REQUIRE(source, error);
    CR_TRY(cr_check_instances(instances.items, instances.count, error));
    scene_copy work = {
        scene, source, source->nodes.count, NULL, error, craton_scene_kind(scene, parent), false};
    work.copies = cr_allocate(scene->object.context, work.count, sizeof *work.copies, error);
    if (!work.copies)
        return CRATON_ERROR_MEMORY;
    craton_node top = CRATON_NO_NODE;
    const char *top_name = name ? name : craton_scene_name(source, CRATON_ROOT_NODE);
    craton_status status = craton_scene_add(scene, parent, top_name, transform, NULL, &top, error);
    if (status == CRATON_OK)
        status = fill(&work, top, instances);
    cr_free(work.copies);
    if (status != CRATON_OK && top != CRATON_NO_NODE) {
        (void)craton_scene_remove(scene, top, NULL);
        scene->nodes.count = top; /* Nobody has seen these numbers, so the next call gets them. */
    } else if (node) {
        *node = top;
    }
    return status;
}

craton_status cr_scene_merge(craton_scene *scene, const craton_scene *source, craton_error *error)
{
    scene_copy work = {scene, source, source->nodes.count, NULL, error, CRATON_KIND_NONE, true};
    work.copies = cr_allocate(scene->object.context, work.count, sizeof *work.copies, error);
    craton_status status =
        work.copies ? copy_nodes(&work, CRATON_ROOT_NODE, true) : CRATON_ERROR_MEMORY;
    cr_free(work.copies);
    return status;
}

craton_status cr_scene_copy(const craton_scene *source, craton_scene **copy, craton_error *error)
{
    scene_copy work = {NULL, source, source->nodes.count, NULL, error, CRATON_KIND_NONE, false};
    CR_TRY(craton_scene_create(source->object.context, &work.scene, error));
    work.scene->environment = source->environment;
    work.copies = cr_allocate(source->object.context, work.count, sizeof *work.copies, error);
    craton_status status =
        work.copies ? copy_nodes(&work, CRATON_ROOT_NODE, true) : CRATON_ERROR_MEMORY;
    cr_free(work.copies);
    if (status == CRATON_OK)
        status = craton_scene_set_name(work.scene, CRATON_ROOT_NODE,
                                       craton_scene_name(source, CRATON_ROOT_NODE), error);
    if (status == CRATON_OK)
        *copy = work.scene;
    else
        craton_scene_release(work.scene);
    return status;
}

craton_status craton_scene_add_scene(craton_scene *scene, craton_node parent, const char *name,
                                     const craton_transform *transform, const craton_scene *source,
                                     craton_node *node, craton_error *error)
{
    return add_copy(scene, parent, name, transform, source, (instancing){0}, node, error);
}

craton_status craton_scene_add_scene_instances(craton_scene *scene, craton_node parent,
                                               const char *name, const craton_transform *transform,
                                               const craton_scene *source,
                                               const craton_instance *instances, size_t count,
                                               craton_node *node, craton_error *error)
{
    return add_copy(scene, parent, name, transform, source, (instancing){true, instances, count},
                    node, error);
}
