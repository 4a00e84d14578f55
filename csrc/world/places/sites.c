#include "world/places/sites.h"

#include "craton/guides_sites.h"
#include "props/prop.h"
#include "scene/scene.h"

cr_place_def cr_site_place(const cr_guide *guide, cr_point at)
{
    const craton_site_guide_options *options = guide->options;
    return (cr_place_def){guide->id, "site",       guide->name ? guide->name : "site",
                          at,        options->yaw, options->scale};
}

static cr_point foot_of(const craton_world *whole, const craton_site *site)
{
    cr_point at = cr_point_load(site->position);
    if (!site->is_flat)
        at.y = cr_world_height_at(whole, at.x, at.z);
    return at;
}

craton_status cr_list_site_places(const craton_world *own, const craton_world *whole,
                                  cr_list *places, craton_error *error)
{
    cr_features features = cr_world_features(own);
    for (size_t i = 0; i < features.site_count; i++) {
        const craton_site *site = &features.sites[i];
        CR_TRY(cr_add_place(places,
                            cr_site_place(&whole->guides->items[site->guide], foot_of(whole, site)),
                            error));
    }
    return CRATON_OK;
}

/* A model that brings no collider of its own is solid wherever it has triangles. */
static craton_status make_solid(craton_scene *scene, craton_node top, craton_error *error)
{
    for (craton_node at = top; at != CRATON_NO_NODE; at = craton_scene_next(scene, top, at))
        if (craton_scene_collider_count(scene, at) > 0)
            return CRATON_OK;
    craton_collider_options solid;
    craton_collider_options_init(&solid, sizeof solid);
    solid.shape = CRATON_COLLIDER_MESH;
    for (craton_node at = top; at != CRATON_NO_NODE; at = craton_scene_next(scene, top, at))
        if (craton_mesh_triangle_count(cr_node_at(scene, at)->mesh) > 0)
            CR_TRY(craton_scene_add_collider(scene, at, NULL, NULL, &solid, error));
    return CRATON_OK;
}

craton_status cr_add_site_node(const cr_guide *guide, cr_point at, craton_scene *scene,
                               craton_node group, craton_error *error)
{
    cr_place_def place = cr_site_place(guide, at);
    craton_transform transform = cr_yaw_transform(place.at, place.yaw);
    transform.scale[0] = transform.scale[1] = transform.scale[2] = place.scale;
    craton_node node = 0;
    CR_TRY(craton_scene_add(scene, group, place.name, &transform, NULL, &node, error));
    if (!guide->model)
        return CRATON_OK;
    CR_TRY(craton_scene_add_scene(scene, node, "model", NULL, guide->model, &node, error));
    return make_solid(scene, node, error);
}

craton_status cr_add_sites_to_scene(const craton_world *own, const craton_world *whole,
                                    craton_scene *scene, craton_error *error)
{
    cr_features features = cr_world_features(own);
    craton_node group = 0;
    if (features.site_count > 0)
        CR_TRY(cr_add_group(scene, "sites", CRATON_KIND_BUILDING, &group, error));
    for (size_t i = 0; i < features.site_count; i++) {
        const craton_site *site = &features.sites[i];
        CR_TRY(cr_add_site_node(&whole->guides->items[site->guide], foot_of(whole, site), scene,
                                group, error));
    }
    return CRATON_OK;
}
