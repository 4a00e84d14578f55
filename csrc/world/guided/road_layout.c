#include "world/guided/road_layout.h"

#include "craton/guides_roads.h"
#include "craton/world_roads.h"
#include "geometry/simplify.h"
#include "roads/deck.h"
#include "world/guided/road_work.h"
#include "world/guided/run.h"

/* Metres by which a guide's sides may miss the waypoints that they stand for. */
static const double tolerance = 0.15;

static craton_status list_corners(const cr_features *road, cr_list *corners, craton_error *error)
{
    const craton_waypoint *points = road->road_points + road->roads->first_point;
    corners->count = 0;
    cr_point_run run = {cr_list_grow(corners, road->roads->point_count, error),
                        road->roads->point_count};
    if (!run.points)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < run.count; i++)
        run.points[i] = cr_vec2_xz(points[i].position);
    CR_TRY(
        cr_simplify(corners->context, &run, 1, false, tolerance, CRATON_MAX_GUIDE_POINTS, error));
    corners->count = run.count;
    return CRATON_OK;
}

static double id_option(uint64_t id)
{
    return id ? (double)id : CRATON_AUTO;
}

static craton_status add_road(const craton_world *own, size_t index, cr_list *corners,
                              cr_list *bridges, cr_guide_builder *layout, craton_error *error)
{
    const craton_roads_options *stage = (const void *)own->options;
    const craton_road_info *info =
        (const craton_road_info *)cr_world_items(own, CRATON_WORLD_ROAD_INFO) + index;
    const uint64_t *bridge_ids = cr_world_items(own, CRATON_WORLD_BRIDGE_IDS);
    cr_features all = cr_world_features(own);
    cr_features road = cr_one_road(&all, index);
    CR_TRY(list_corners(&road, corners, error));
    bridges->count = 0;
    for (size_t i = 0; i < road.bridge_count; i++) {
        double id = (double)bridge_ids[road.bridges + i - all.bridges];
        CR_TRY(cr_list_append(bridges, &id, 1, error));
    }
    craton_road_guide_options guide;
    craton_road_guide_options_init(&guide, sizeof guide);
    guide.id = id_option(info->id);
    guide.approximate = true;
    guide.start_id = id_option(info->start_place);
    guide.end_id = id_option(info->end_place);
    guide.name = info->name[0] ? info->name : NULL;
    guide.width = info->width == stage->width ? CRATON_AUTO : info->width;
    guide.max_grade = info->max_grade == stage->max_grade ? CRATON_AUTO : info->max_grade;
    guide.points = (craton_list){.values = corners->items, .count = corners->count};
    guide.bridges = (craton_list){.values = bridges->items, .count = bridges->count};
    return cr_add_guide(layout, CRATON_GUIDE_ROAD, &guide, error);
}

craton_status cr_add_road_layout(const craton_world *own, const craton_world *whole,
                                 cr_guide_builder *layout, craton_error *error)
{
    (void)whole;
    cr_features features = cr_world_features(own);
    cr_list corners = CR_LIST(own->object.context, cr_vec2);
    cr_list bridges = CR_LIST(own->object.context, double);
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < features.road_count && status == CRATON_OK; i++)
        status = add_road(own, i, &corners, &bridges, layout, error);
    cr_list_release(&corners);
    cr_list_release(&bridges);
    /* A site whose road was removed would ask for it again. */
    for (size_t i = 0; i < features.site_count && status == CRATON_OK; i++) {
        const cr_guide *edit = cr_find_edit(own->guides, cr_link_id(features.sites[i].id, 0));
        if (cr_is_removal(edit))
            status = cr_copy_guide(layout, edit, error);
    }
    return status;
}
