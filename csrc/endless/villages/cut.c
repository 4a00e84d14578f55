#include "endless/villages/cut.h"

#include "endless/mesh_crop.h"
#include "scene/add_scene.h"

typedef struct cutting {
    const craton_scene *source;
    cr_window window;
    cr_vec2 from, origin; /* Of the source and of the scene. */
    cr_vec2 by;
    craton_scene *scene;
    craton_error *error;
} cutting;

static bool holds(const cutting *work, cr_vec2 at)
{
    return cr_window_holds(work->window, cr_vec2_step(work->from, at, 1));
}

/* Its colliders are its own triangles. */
static craton_status add_mesh(const cutting *work, const cr_scene_node *from, craton_mesh *mesh,
                              craton_node parent)
{
    craton_node node = 0;
    CR_TRY(craton_scene_add(work->scene, parent, from->name, NULL, mesh, &node, work->error));
    cr_node_at(work->scene, node)->kind = from->kind;
    for (size_t i = 0; i < from->colliders.count; i++)
        CR_TRY(craton_scene_add_collider(work->scene, node, NULL, NULL,
                                         &cr_node_colliders(from)[i].options, work->error));
    return CRATON_OK;
}

static craton_status add_draped(const cutting *work, const cr_scene_node *from, craton_node parent)
{
    craton_mesh *part = NULL;
    CR_TRY(cr_crop_mesh(from->mesh, work->from, work->window, work->origin, &part, work->error));
    craton_status status = part ? add_mesh(work, from, part, parent) : CRATON_OK;
    craton_mesh_release(part);
    return status;
}

static craton_status add_instances(const cutting *work, const cr_scene_node *from,
                                   craton_node parent)
{
    const craton_instance *all = from->instances->data;
    craton_instance *own =
        cr_allocate(work->scene->object.context, cr_node_copies(from), sizeof *own, work->error);
    if (!own)
        return CRATON_ERROR_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < cr_node_copies(from); i++) {
        if (!holds(work, cr_vec2_xz(all[i].position)))
            continue;
        own[count] = all[i];
        own[count].position[0] = (float)((double)all[i].position[0] + work->by.x);
        own[count++].position[2] = (float)((double)all[i].position[2] + work->by.z);
    }
    craton_node node = 0;
    craton_status status = CRATON_OK;
    if (count > 0)
        status = cr_copy_node(work->scene, parent, from, NULL, &node, work->error);
    if (count > 0 && status == CRATON_OK)
        status = craton_scene_set_instances(work->scene, node, own, count, work->error);
    cr_free(own);
    return status;
}

/* Whether the node's mesh is draped on the ground, and not a thing that stands at one place. */
static bool is_draped(const cr_scene_node *node)
{
    return node->mesh && !node->instances && cr_transform_is_identity(&node->transform);
}

/* A building or a light. A building's only child is its light. */
static craton_status add_standing(const cutting *work, const cr_scene_node *from,
                                  craton_node parent)
{
    craton_transform place = from->transform;
    if (!holds(work, (cr_vec2){place.position[0], place.position[2]}))
        return CRATON_OK;
    place.position[0] += work->by.x;
    place.position[2] += work->by.z;
    craton_node node = 0;
    CR_TRY(cr_copy_node(work->scene, parent, from, &place, &node, work->error));
    if (from->first_child == CRATON_NO_NODE)
        return CRATON_OK;
    const cr_scene_node *light = cr_node_at(work->source, from->first_child);
    return cr_copy_node(work->scene, node, light, &light->transform, &node, work->error);
}

craton_status cr_add_village_part(const cr_village_nodes *nodes, cr_window window, cr_vec2 origin,
                                  craton_scene *scene, craton_node parent, craton_error *error)
{
    const craton_scene *source = nodes->scene;
    const cutting work = {source, window, nodes->origin, origin, cr_vec2_sub(nodes->origin, origin),
                          scene,  error};
    craton_node village = cr_node_at(source, CRATON_ROOT_NODE)->first_child;
    craton_node own = 0;
    CR_TRY(cr_copy_node(scene, parent, cr_node_at(source, village), NULL, &own, error));
    for (craton_node at = cr_node_at(source, village)->first_child; at != CRATON_NO_NODE;
         at = cr_node_at(source, at)->next) {
        const cr_scene_node *from = cr_node_at(source, at);
        if (from->instances)
            CR_TRY(add_instances(&work, from, own));
        else
            CR_TRY(is_draped(from) ? add_draped(&work, from, own) : add_standing(&work, from, own));
    }
    bool is_empty = cr_node_at(scene, own)->first_child == CRATON_NO_NODE;
    return is_empty ? craton_scene_remove(scene, own, error) : CRATON_OK;
}
