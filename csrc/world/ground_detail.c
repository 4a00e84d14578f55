#include "world/ground_detail.h"

#include "craton/mesh_operations.h"
#include "craton/world_biomes.h"
#include "mesh/mesh_materials.h"
#include "scene/batches.h"
#include "style/style.h"
#include "vegetation/ground_layers.h"
#include "world/ground_paint.h"

#include <string.h>

_Static_assert(CRATON_TEXTURE_COUNT == CRATON_MAX_DETAIL_LAYERS, "a layer for each weight");

static const float most_matte_gloss = 0.25F; /* Less is not missed under a texture. */

/* NULL unless the node has a mesh with only its vertices' paint. */
static craton_mesh *plain_mesh_of(const craton_scene *scene, craton_node at)
{
    craton_mesh *mesh = cr_node_at(scene, at)->mesh;
    return mesh && mesh->material_count == 0 ? mesh : NULL;
}

static bool is_named(const craton_scene *scene, craton_node at, const char *name)
{
    return strcmp(craton_scene_name(scene, at), name) == 0;
}

static bool is_top_group(const craton_scene *scene, craton_node at, const char *name)
{
    return at != CRATON_NO_NODE && cr_node_at(scene, at)->parent == CRATON_ROOT_NODE &&
           is_named(scene, at, name);
}

/* The wall round the map has no UVs. */
static craton_mesh *tile_at(const craton_scene *scene, craton_node at)
{
    const cr_scene_node *node = cr_node_at(scene, at);
    craton_mesh *mesh = plain_mesh_of(scene, at);
    bool is_tile = mesh && mesh->attributes[CRATON_ATTRIBUTE_UV] &&
                   is_top_group(scene, node->parent, "ground");
    return is_tile ? mesh : NULL;
}

/* Every triangle has the first material, so all tiles share one buffer of zeros. */
static craton_status dress_tiles(craton_scene *scene, craton_pbr_material *ground,
                                 craton_error *error)
{
    uint32_t most = 0;
    for (craton_node at = 0; at < scene->nodes.count; at++)
        most = CR_MAX(most, craton_mesh_triangle_count(tile_at(scene, at)));
    craton_buffer *zeros = NULL;
    CR_TRY(cr_buffer_create(scene->object.context, most, sizeof(uint32_t), &zeros, error));
    memset(zeros->data, 0, zeros->size);
    craton_status status = CRATON_OK;
    for (craton_node at = 0; at < scene->nodes.count && status == CRATON_OK; at++)
        if (tile_at(scene, at))
            status = cr_mesh_set_sole_material(tile_at(scene, at), ground, zeros, error);
    craton_buffer_release(zeros);
    return status;
}

/* A named material would take away its blending, its gloss or its glow. */
static bool is_matte(const craton_mesh *mesh, size_t triangle)
{
    const float *surfaces = cr_mesh_values(mesh, CRATON_ATTRIBUTE_SURFACE);
    for (size_t i = 3 * triangle; surfaces && i < 3 * triangle + 3; i++) {
        const float *surface = surfaces + 2 * (size_t)cr_mesh_indices(mesh)[i];
        if (surface[0] > most_matte_gloss || surface[1] > 0)
            return false;
    }
    return !cr_triangle_blends(mesh, triangle);
}

/* Roads, lanes and crops lie on the ground, and have no collider as a bridge does. */
static bool has_use(const craton_scene *scene, craton_node at, cr_ground_use use)
{
    const cr_scene_node *node = cr_node_at(scene, at);
    bool is_laid = node->colliders.count == 0 && !node->instances;
    if (use == CR_GROUND_PAVING)
        return is_laid && node->kind == CRATON_KIND_ROAD;
    if (use == CR_GROUND_FIELD)
        return is_laid && node->kind == CRATON_KIND_PLANT && is_named(scene, at, "fields");
    return node->kind == CRATON_KIND_PROP &&
           is_top_group(scene, cr_node_at(scene, node->parent)->parent, "forests");
}

craton_status cr_dress_mesh(craton_mesh *mesh, craton_pbr_material *material, craton_error *error)
{
    CR_TRY(cr_mesh_list_materials(mesh, &material, 1, error));
    for (size_t i = 0; i < mesh->triangle_count; i++)
        cr_mesh_material_indices(mesh)[i] = is_matte(mesh, i) ? 0 : CRATON_NO_MATERIAL;
    return CRATON_OK;
}

/* Gives every node that shows the mesh one copy of it, since it may be a model of the style's. */
static craton_status unshare_mesh(craton_scene *scene, craton_node first, craton_error *error)
{
    craton_mesh *shared = cr_node_at(scene, first)->mesh;
    if (atomic_load(&shared->object.references) == 1)
        return CRATON_OK;
    craton_mesh *copy = NULL;
    CR_TRY(craton_mesh_copy(shared, &copy, error));
    craton_mesh_retain(shared);
    for (craton_node at = first; at < scene->nodes.count; at++) {
        cr_scene_node *node = cr_node_at(scene, at);
        if (node->mesh != shared)
            continue;
        node->mesh = copy;
        craton_mesh_retain(copy);
        craton_mesh_release(shared);
    }
    craton_mesh_release(shared);
    craton_mesh_release(copy);
    return CRATON_OK;
}

craton_status cr_dress_use(craton_scene *scene, cr_ground_use use, craton_pbr_material *material,
                           craton_error *error)
{
    for (craton_node at = 0; at < scene->nodes.count; at++) {
        if (!plain_mesh_of(scene, at) || !has_use(scene, at, use))
            continue;
        CR_TRY(unshare_mesh(scene, at, error));
        CR_TRY(cr_dress_mesh(cr_node_at(scene, at)->mesh, material, error));
    }
    return CRATON_OK;
}

craton_status cr_make_ground_detail(const craton_world *world, craton_pbr_material **ground,
                                    craton_error *error)
{
    *ground = NULL;
    cr_raster raster = cr_world_raster(world);
    if (!raster.weights)
        return CRATON_OK;
    craton_buffer *colors = NULL;
    CR_TRY(cr_ground_color_map(world, &colors, error));
    craton_status status =
        cr_make_ground_material(&raster, colors->data, world->style->materials, ground, error);
    craton_buffer_release(colors);
    return status;
}

craton_status cr_add_ground_detail(const craton_world *world, craton_pbr_material *ground,
                                   craton_scene *scene, craton_error *error)
{
    const cr_style_materials *materials = world->style->materials;
    craton_status status = dress_tiles(scene, ground, error);
    for (cr_ground_use use = CR_GROUND_FIELD; use < CR_GROUND_USE_COUNT && status == CRATON_OK;
         use++) {
        craton_pbr_material *material = NULL;
        status = cr_make_use_material(ground, materials, use, &material, error);
        if (material)
            status = cr_dress_use(scene, use, material, error);
        craton_pbr_material_release(material);
    }
    return status;
}
