#include "endless/cover/nodes.h"

#include "core/sort.h"
#include "craton/mesh_operations.h"
#include "endless/cover/plants.h"
#include "endless/cover/props.h"
#include "endless/materials.h"
#include "endless/styles.h"
#include "mesh/mesh.h"
#include "props/far_tree.h"
#include "world/ground_detail.h"

/* What has a mesh of its own. It fits the key of a sort. */
typedef struct mesh_name {
    uint8_t style, entry, variant;
} mesh_name;

enum { WHOLE_PLANT, FAR_PLANT, WHOLE_PROP };

static uint32_t pack(mesh_name name)
{
    return (uint32_t)name.style << 16 | (uint32_t)name.entry << 8 | name.variant;
}

static mesh_name unpack(uint32_t key)
{
    return (mesh_name){(uint8_t)(key >> 16), (uint8_t)(key >> 8), (uint8_t)key};
}

typedef struct prototype {
    cr_prop prop;
    const char *name;
} prototype;

static void release_prototype(void *data)
{
    craton_mesh_release(((prototype *)data)->prop.mesh);
    cr_free(data);
}

/* On a copy, since the mesh may be a model of the style's. */
static craton_status texture_rock(const cr_query *query, uint32_t style, craton_mesh **mesh)
{
    const cr_endless_materials *materials = NULL;
    CR_TRY(cr_get_materials(query, style, &materials));
    if (!materials->of_use[CR_GROUND_ROCKS] || (*mesh)->material_count > 0)
        return CRATON_OK;
    craton_mesh *copy = NULL;
    CR_TRY(craton_mesh_copy(*mesh, &copy, query->error));
    craton_mesh_release(*mesh);
    *mesh = copy;
    return cr_dress_mesh(copy, materials->of_use[CR_GROUND_ROCKS], query->error);
}

static craton_status build(const cr_query *query, mesh_name name, uint8_t form, prototype *made)
{
    const craton_style *style = cr_endless_style(query->world, name.style);
    const cr_species *species = form == WHOLE_PROP ? NULL : &style->plants->species[name.entry];
    const cr_shape *shape = species ? &species->shape : &style->props->kinds[name.entry].shape;
    made->name = species ? species->name : style->props->kinds[name.entry].name;
    made->prop.kind =
        species && species->kind != CR_PLANT_ROCK ? CRATON_KIND_PLANT : CRATON_KIND_PROP;
    CR_TRY(cr_build_shape(query->context, shape,
                          cr_seed_for(query->world->options.seed, made->name), name.variant,
                          &made->prop, query->error));
    if (species && species->kind == CR_PLANT_ROCK)
        return texture_rock(query, name.style, &made->prop.mesh);
    if (form != FAR_PLANT)
        return CRATON_OK;
    return cr_replace_with_far_tree(&made->prop.mesh, shape->foot_radius,
                                    cr_shape_color(shape, name.variant), query->error);
}

static craton_status make_prototype(void *user, cr_cache_key key, cr_cache_value *value)
{
    const size_t vertex_size = 16 * sizeof(float); /* With any attributes that it may have. */
    const cr_query *query = user;
    prototype *made = cr_allocate(query->context, 1, sizeof *made, query->error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    *made = (prototype){0};
    *value = (cr_cache_value){made, sizeof *made, release_prototype};
    CR_TRY(build(query, unpack((uint32_t)key.x), key.part, made));
    value->size += made->prop.mesh->vertex_count * vertex_size +
                   made->prop.mesh->triangle_count * sizeof(uint32_t[3]);
    return CRATON_OK;
}

typedef struct batcher {
    cr_query *query;
    craton_scene *scene;
    uint32_t lod;
    cr_list things; /* cr_endless_plant or cr_endless_prop */
    cr_list order;  /* cr_keyed: a mesh, and a thing. */
    cr_list batch;  /* craton_instance */
} batcher;

static craton_status add_batch(batcher *work, craton_node parent, uint32_t mesh, uint8_t form)
{
    cr_query *query = work->query;
    const prototype *shared;
    CR_TRY(cr_cache_get(&query->cache, (cr_cache_key){mesh, 0, CR_LAYER_COVER_MESHES, form},
                        make_prototype, query, (const void **)&shared));
    cr_prop prop = shared->prop;
    prop.collider_count = work->lod == 0 ? prop.collider_count : 0;
    craton_node node = 0;
    CR_TRY(cr_prop_add(&prop, work->scene, parent, shared->name, NULL, &node, query->error));
    return craton_scene_set_instances(work->scene, node, work->batch.items, work->batch.count,
                                      query->error);
}

/* One instanced node for each mesh. */
static craton_status add_batches(batcher *work, craton_node parent, uint8_t form)
{
    craton_error *error = work->query->error;
    CR_TRY(cr_sort_keyed(&work->order, error));
    const cr_keyed *order = work->order.items;
    for (size_t i = 0; i < work->order.count; i++) {
        const craton_instance *instance =
            form == WHOLE_PROP
                ? &((const cr_endless_prop *)work->things.items)[order[i].index].placed.instance
                : &((const cr_endless_plant *)work->things.items)[order[i].index].instance;
        CR_TRY(cr_list_append(&work->batch, instance, 1, error));
        if (i + 1 == work->order.count || order[i + 1].key != order[i].key) {
            CR_TRY(add_batch(work, parent, order[i].key, form));
            work->batch.count = 0;
        }
    }
    return CRATON_OK;
}

static craton_status add_props(batcher *work, cr_rect area, cr_vec2 origin)
{
    cr_query *query = work->query;
    CR_TRY(cr_find_props(query, area, work->lod, origin, &work->things));
    if (work->things.count == 0)
        return CRATON_OK;
    const cr_endless_prop *prop = work->things.items;
    for (uint32_t i = 0; i < work->things.count; i++, prop++) {
        const cr_style_props *props = cr_endless_style(query->world, prop->style)->props;
        uint64_t variant = prop->placed.key % props->kinds[prop->own_kind].shape.variant_count;
        cr_keyed keyed = {pack((mesh_name){prop->style, prop->own_kind, (uint8_t)variant}), i};
        CR_TRY(cr_list_append(&work->order, &keyed, 1, query->error));
    }
    craton_node group = 0;
    CR_TRY(cr_add_group(work->scene, "props", CRATON_KIND_PROP, &group, query->error));
    return add_batches(work, group, WHOLE_PROP);
}

static craton_status add_plants(batcher *work, cr_rect area, cr_vec2 origin)
{
    cr_query *query = work->query;
    CR_TRY(cr_find_plants(query, area, work->lod, origin, &work->things));
    if (work->things.count == 0)
        return CRATON_OK;
    const cr_endless_plant *plant = work->things.items;
    for (uint32_t i = 0; i < work->things.count; i++, plant++) {
        /* The farthest chunks are many, and each variant would be a draw call in each. */
        uint8_t variant = work->lod == CR_LAST_PLANT_LOD ? 0 : plant->variant;
        cr_keyed keyed = {pack((mesh_name){plant->style, plant->own_species, variant}), i};
        CR_TRY(cr_list_append(&work->order, &keyed, 1, query->error));
    }
    craton_node group = 0;
    craton_node tile = 0;
    CR_TRY(cr_add_group(work->scene, "forests", CRATON_KIND_PLANT, &group, query->error));
    CR_TRY(craton_scene_add(work->scene, group, "plants_0_0", NULL, NULL, &tile, query->error));
    return add_batches(work, tile, work->lod == 0 ? WHOLE_PLANT : FAR_PLANT);
}

static craton_status add_things(cr_query *query, cr_rect area, uint32_t lod, cr_vec2 origin,
                                bool are_props, craton_scene *scene)
{
    craton_context *context = query->context;
    batcher work = {.query = query,
                    .scene = scene,
                    .lod = lod,
                    .things = are_props ? CR_LIST(context, cr_endless_prop)
                                        : CR_LIST(context, cr_endless_plant),
                    .order = CR_LIST(context, cr_keyed),
                    .batch = CR_LIST(context, craton_instance)};
    craton_status status = (are_props ? add_props : add_plants)(&work, area, origin);
    cr_list_release(&work.things);
    cr_list_release(&work.order);
    cr_list_release(&work.batch);
    return status;
}

craton_status cr_add_endless_props(cr_query *query, cr_window window, cr_vec2 origin,
                                   craton_scene *scene)
{
    return add_things(query, cr_window_bounds(window), window.lod, origin, true, scene);
}

craton_status cr_add_endless_plants(cr_query *query, cr_window window, cr_vec2 origin,
                                    craton_scene *scene)
{
    return cr_add_plants_in(query, cr_window_bounds(window), window.lod, origin, scene);
}

craton_status cr_add_plants_in(cr_query *query, cr_rect area, uint32_t lod, cr_vec2 origin,
                               craton_scene *scene)
{
    return add_things(query, area, lod, origin, false, scene);
}
