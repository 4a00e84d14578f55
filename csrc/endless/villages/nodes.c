#include "endless/villages/nodes.h"

#include "endless/villages/ground.h"
#include "endless/villages/stored.h"
#include "endless/villages/surface.h"
#include "mesh/size.h"
#include "scene/scene.h"
#include "settlement/nodes.h"

enum { LIT_LAMPS = 1 };

static const cr_village_detail details[CR_LAST_VILLAGE_LOD + 1] = {
    CR_VILLAGE_WHOLE, CR_VILLAGE_DISTANT, CR_VILLAGE_FAR};

/* A style's designs and fixtures, with their meshes. */
typedef struct kit {
    cr_village_set set;
    cr_drape_surface nowhere;
    cr_village_builder builder;
} kit;

typedef struct request {
    cr_query *query;
    const cr_endless_village *village;
    uint32_t lod;
    const kit *shared;
} request;

static void release_kit(void *data)
{
    kit *own = data;
    cr_village_builder_release(&own->builder);
    cr_village_set_release(&own->set);
    cr_free(own);
}

static craton_status make_kit(void *user, cr_cache_key key, cr_cache_value *value)
{
    (void)key;
    const request *asked = user;
    const cr_query *query = asked->query;
    const cr_village_set *designs = asked->village->designs;
    kit *own = cr_allocate(query->context, 1, sizeof *own, query->error);
    if (!own)
        return CRATON_ERROR_MEMORY;
    *own = (kit){.nowhere = {.context = query->context, .error = query->error}};
    *value = (cr_cache_value){own, 0, release_kit};
    CR_TRY(cr_village_set_begin(query->context, designs->style, designs->seed, &own->set,
                                query->error));
    cr_village_builder_begin(&own->set, &own->nowhere, NULL, 0, &own->builder);
    CR_TRY(cr_make_shared_village_props(&own->builder));
    own->nowhere.error = NULL;
    value->size = sizeof *own + own->set.design_count * sizeof(cr_design) +
                  cr_village_props_size(&own->builder);
    return CRATON_OK;
}

/* Grass keeps off the roads, and off this village and any that is pinned beside it. `others` must
 * outlast the clearance. */
static craton_status find_clearance(cr_query *query, cr_village_surface *surface,
                                    cr_stored_villages *others, cr_clearance *clearance)
{
    const cr_raster *raster = &surface->raster;
    cr_rect local = cr_raster_bounds(raster);
    cr_rect area = {local.west + raster->origin.x, local.north + raster->origin.z,
                    local.east + raster->origin.x, local.south + raster->origin.z};
    CR_TRY(cr_store_villages(query, area, raster->origin, others));
    cr_features features = surface->features;
    cr_set_village_features(others, &features);
    cr_list prints = CR_LIST(query->context, cr_footprint);
    craton_status status =
        cr_list_stored_footprints(others, CR_FOOTPRINT_ALL, &prints, query->error);
    if (status == CRATON_OK)
        status = cr_list_feature_footprints(&features, CR_FOOTPRINT_ALL, &prints, query->error);
    if (status == CRATON_OK)
        status = cr_clearance_begin(raster, &prints, &surface->memory, clearance, query->error);
    cr_list_release(&prints);
    return status;
}

static craton_status build(const request *asked, cr_village_surface *surface, craton_scene *scene)
{
    cr_stored_villages others = {0};
    cr_clearance clearance = {0};
    cr_village_builder builder;
    cr_village_builder_begin(&asked->shared->set, &surface->drape, &clearance, LIT_LAMPS, &builder);
    builder.detail = details[asked->lod];
    craton_status status = cr_borrow_village_props(&builder, &asked->shared->builder);
    if (status == CRATON_OK && builder.detail == CR_VILLAGE_WHOLE)
        status = find_clearance(asked->query, surface, &others, &clearance);
    if (status == CRATON_OK)
        status = cr_add_village_nodes(&builder, &surface->layout, scene, CRATON_ROOT_NODE);
    cr_village_builder_release(&builder);
    cr_stored_villages_release(&others);
    return status;
}

/* Without the kit's meshes. */
static size_t size_of(const craton_scene *scene, const cr_village_builder *lender)
{
    size_t size = scene->nodes.capacity * (sizeof(cr_scene_node) + sizeof(cr_collider));
    for (craton_node at = 0; at < scene->nodes.count; at++) {
        const cr_scene_node *node = cr_node_at(scene, at);
        size += node->instances ? node->instances->size : 0;
        size += cr_has_village_prop(lender, node->mesh) ? 0 : cr_mesh_size(node->mesh);
    }
    return size;
}

static void release_nodes(void *data)
{
    craton_scene_release(((cr_village_nodes *)data)->scene);
    cr_free(data);
}

static craton_status make_nodes(void *user, cr_cache_key key, cr_cache_value *value)
{
    (void)key;
    const request *asked = user;
    cr_query *query = asked->query;
    cr_village_nodes *own = cr_allocate(query->context, 1, sizeof *own, query->error);
    if (!own)
        return CRATON_ERROR_MEMORY;
    *own = (cr_village_nodes){0};
    *value = (cr_cache_value){own, 0, release_nodes};
    CR_TRY(craton_scene_create(query->context, &own->scene, query->error));
    cr_village_surface surface;
    craton_status status = cr_village_surface_begin(query, asked->village, asked->lod, &surface);
    if (status == CRATON_OK)
        status = build(asked, &surface, own->scene);
    own->origin = surface.raster.origin;
    cr_village_surface_release(&surface);
    value->size = size_of(own->scene, &asked->shared->builder);
    return status;
}

/* The kit is read every time, so that it is never dropped before nodes that hold its meshes. */
craton_status cr_get_village_nodes(cr_query *query, const cr_endless_village *village, uint32_t lod,
                                   const cr_village_nodes **nodes)
{
    request asked = {query, village, lod, NULL};
    const void *data = NULL;
    cr_cache_key key = {village->seat.style_index, 0, CR_LAYER_VILLAGES, CR_PART_VILLAGE_KIT};
    CR_TRY(cr_cache_get(&query->cache, key, make_kit, &asked, &data));
    asked.shared = data;
    key = cr_village_key(&village->seat);
    key.part = (uint8_t)(key.part + (lod + 1) * CR_VILLAGE_PARTS);
    CR_TRY(cr_cache_get(&query->cache, key, make_nodes, &asked, &data));
    *nodes = data;
    return CRATON_OK;
}
