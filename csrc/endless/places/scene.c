#include "endless/places/scene.h"

#include "endless/ground.h"
#include "endless/places/entrances.h"
#include "endless/roads/road.h"
#include "endless/styles.h"
#include "scene/scene.h"
#include "world/dungeon.h"

static craton_status add_on_ground(cr_query *query, const cr_endless_entrance *own,
                                   const cr_raster *raster, cr_vec2 origin, craton_scene *scene,
                                   craton_node group)
{
    cr_vec2 at = cr_raster_to_local(raster, own->at);
    craton_plot plot = cr_entrance_plot_on(raster, at);
    plot.yaw = (float)own->yaw;
    cr_entrance entrance =
        cr_styled_entrance(cr_ruling_style(query->world, own->at), plot, own->id);
    craton_node node = (craton_node)scene->nodes.count;
    CR_TRY(cr_add_entrance(raster, &entrance, scene, group, query->error));
    cr_vec2 foot = cr_vec2_sub(own->at, origin);
    craton_transform place =
        cr_yaw_transform((cr_point){foot.x, (double)plot.position[1], foot.z}, (double)plot.yaw);
    return craton_scene_set_transform(scene, node, &place, query->error);
}

static craton_status add_entrance(cr_query *query, const cr_endless_entrance *own, uint32_t lod,
                                  cr_vec2 origin, craton_scene *scene, craton_node *group)
{
    if (*group == CRATON_NO_NODE)
        CR_TRY(
            craton_scene_add(scene, CRATON_ROOT_NODE, "dungeon", NULL, NULL, group, query->error));
    cr_window under = cr_window_over(cr_rect_around(own->at, CR_ENTRANCE_RADIUS + 1), lod);
    cr_raster raster;
    CR_TRY(cr_window_raster(query, under, &raster));
    craton_status status = cr_read_ground(query, under, &raster);
    if (status == CRATON_OK)
        status = add_on_ground(query, own, &raster, origin, scene, *group);
    craton_heightmap_release(raster.heightmap);
    return status;
}

craton_status cr_add_endless_entrances(cr_query *query, cr_window window, cr_vec2 origin,
                                       craton_scene *scene)
{
    if (window.lod > CR_LAST_ROAD_LOD)
        return CRATON_OK;
    craton_node group = CRATON_NO_NODE;
    cr_list entrances;
    craton_status status = cr_find_entrances(query, cr_window_bounds(window), &entrances);
    for (size_t i = 0; i < entrances.count && status == CRATON_OK; i++)
        if (cr_window_holds(window, cr_entrance_at(&entrances, i)->at))
            status = add_entrance(query, cr_entrance_at(&entrances, i), window.lod, origin, scene,
                                  &group);
    cr_list_release(&entrances);
    return status;
}
