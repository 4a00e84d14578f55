#include "endless/villages/scene.h"

#include "endless/guides.h"
#include "endless/villages/cut.h"
#include "endless/villages/ground.h"
#include "endless/villages/nodes.h"
#include "endless/villages/places.h"
#include "endless/villages/surface.h"
#include "endless/villages/village.h"
#include "props/prop.h"
#include "scene/scene.h"
#include "world/places/sites.h"

static craton_status add_site(cr_query *query, const cr_guide *site, cr_window window,
                              cr_vec2 origin, craton_scene *scene, craton_node *group)
{
    cr_point foot;
    CR_TRY(cr_find_site_foot(query, site, &foot));
    if (!cr_window_holds(window, (cr_vec2){foot.x, foot.z}))
        return CRATON_OK;
    if (*group == CRATON_NO_NODE)
        CR_TRY(cr_add_group(scene, "sites", CRATON_KIND_BUILDING, group, query->error));
    cr_point at = {foot.x - origin.x, foot.y, foot.z - origin.z};
    return cr_add_site_node(site, at, scene, *group, query->error);
}

static craton_status add_sites(cr_query *query, cr_window window, cr_vec2 origin,
                               craton_scene *scene)
{
    craton_node group = CRATON_NO_NODE;
    cr_list guides;
    craton_status status =
        cr_find_guides(query, CRATON_GUIDE_SITE, cr_window_bounds(window), &guides);
    for (size_t i = 0; i < guides.count && status == CRATON_OK; i++)
        status = add_site(query, cr_guide_at(&guides, i), window, origin, scene, &group);
    cr_list_release(&guides);
    return status;
}

static craton_status add_villages(cr_query *query, const cr_list *villages, cr_window window,
                                  cr_vec2 origin, craton_scene *scene)
{
    craton_node group = 0;
    CR_TRY(craton_scene_add(scene, CRATON_ROOT_NODE, "villages", NULL, NULL, &group, query->error));
    for (size_t i = 0; i < villages->count; i++) {
        const cr_village_nodes *nodes = NULL;
        CR_TRY(cr_get_village_nodes(query, cr_endless_village_at(villages, i), window.lod, &nodes));
        CR_TRY(cr_add_village_part(nodes, window, origin, scene, group, query->error));
    }
    bool is_empty = cr_node_at(scene, group)->first_child == CRATON_NO_NODE;
    return is_empty ? craton_scene_remove(scene, group, query->error) : CRATON_OK;
}

craton_status cr_add_endless_villages(cr_query *query, cr_window window, cr_vec2 origin,
                                      craton_scene *scene)
{
    if (window.lod > CR_LAST_VILLAGE_LOD)
        return CRATON_OK;
    cr_rect area = cr_window_bounds(window);
    CR_TRY(add_sites(query, window, origin, scene));
    cr_list villages;
    craton_status status =
        cr_find_villages(query, cr_rect_expand(area, CR_VILLAGE_SURFACE_MARGIN), &villages);
    if (status == CRATON_OK && villages.count > 0)
        status = add_villages(query, &villages, window, origin, scene);
    cr_list_release(&villages);
    return status;
}
