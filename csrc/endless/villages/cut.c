#include "endless/villages/cut.h"

#include "core/map.h"
#include "mesh/vertices.h"
#include "scene/add_scene.h"

#include <string.h>

typedef struct cutting {
    const craton_scene *source;
    cr_rect area;
    cr_vec2 by;
    craton_scene *scene;
    craton_error *error;
} cutting;

static void shift(float position[3], cr_vec2 by)
{
    position[0] = (float)((double)position[0] + by.x);
    position[2] = (float)((double)position[2] + by.z);
}

static bool owns_triangle(const cutting *work, const craton_mesh *mesh, size_t triangle)
{
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    cr_vec2 sum = {0};
    for (size_t i = 3 * triangle; i < 3 * triangle + 3; i++)
        sum = cr_vec2_step(sum, cr_vec2_xz(positions + 3 * (size_t)cr_mesh_indices(mesh)[i]), 1);
    return cr_owns_place(work->area, (cr_vec2){sum.x / 3, sum.z / 3});
}

/* Draped meshes have no named materials. `*part` stays NULL if it would be empty. */
static craton_status cut_mesh(const cutting *work, const craton_mesh *mesh, cr_scratch *memory,
                              craton_mesh **part)
{
    size_t corners = 3 * (size_t)mesh->triangle_count;
    uint32_t *numbers = cr_scratch_allocate(memory, 2 * (size_t)mesh->vertex_count + corners,
                                            sizeof *numbers, work->error);
    if (!numbers)
        return CRATON_ERROR_MEMORY;
    uint32_t *sources = numbers + mesh->vertex_count;
    uint32_t *indices = sources + mesh->vertex_count;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        numbers[i] = CR_ABSENT;
    uint32_t vertex_count = 0;
    size_t index_count = 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        if (!owns_triangle(work, mesh, triangle))
            continue;
        for (size_t i = 3 * triangle; i < 3 * triangle + 3; i++) {
            uint32_t vertex = cr_mesh_indices(mesh)[i];
            if (numbers[vertex] == CR_ABSENT) {
                sources[vertex_count] = vertex;
                numbers[vertex] = vertex_count++;
            }
            indices[index_count++] = numbers[vertex];
        }
    }
    if (index_count == 0)
        return CRATON_OK;
    CR_TRY(cr_mesh_create(memory->context, vertex_count, index_count / 3, cr_mesh_attributes(mesh),
                          part, work->error));
    cr_gather_vertices(mesh, sources, *part);
    memcpy(cr_mesh_indices(*part), indices, index_count * sizeof *indices);
    for (size_t i = 0; i < vertex_count; i++)
        shift(cr_mesh_values(*part, CRATON_ATTRIBUTE_POSITION) + 3 * i, work->by);
    return CRATON_OK;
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
    cr_scratch memory = {.context = work->scene->object.context};
    craton_mesh *part = NULL;
    craton_status status = cut_mesh(work, from->mesh, &memory, &part);
    if (status == CRATON_OK && part)
        status = add_mesh(work, from, part, parent);
    craton_mesh_release(part);
    cr_scratch_release(&memory);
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
        if (!cr_owns_place(work->area, cr_vec2_xz(all[i].position)))
            continue;
        own[count] = all[i];
        shift(own[count++].position, work->by);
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
    if (!cr_owns_place(work->area, (cr_vec2){place.position[0], place.position[2]}))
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

craton_status cr_add_village_part(const craton_scene *source, craton_node village, cr_rect area,
                                  cr_vec2 by, craton_scene *scene, craton_node parent,
                                  craton_error *error)
{
    const cutting work = {source, area, by, scene, error};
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
