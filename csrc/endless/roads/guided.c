/* Drawn roads are built before any link, by a finite world's steps. Those that lie together share
 * one plan, as far as the limit on its size allows, so that each can join any other. Then each site
 * that asks for a road gets a spur. */
#include "endless/roads/guided.h"

#include "craton/guides_sites.h"
#include "endless/guides.h"
#include "endless/roads/finish.h"
#include "endless/roads/pinned.h"
#include "endless/roads/requests.h"
#include "endless/roads/spur.h"
#include "guides/messages.h"
#include "roads/plan/drafts.h"
#include "roads/plan/drawn_line.h"
#include "world/guided/road_guides.h"
#include "world/guided/run.h"

/* Metres beyond a site's edge, within which its road looks for another, in turn. */
static const double spur_reaches[] = {300, 700, 1500};

typedef struct builder {
    craton_endless_world *world;
    cr_query query;
    cr_list requests; /* cr_road_request. One that is built loses its corners. */
    cr_list batch;    /* cr_road_request *: those of one plan. */
    cr_list shape, earlier;
} builder;

static craton_status read_requests(builder *work)
{
    CR_EACH_GUIDE (guide, work->world->options.guides, CRATON_GUIDE_ROAD) {
        if (cr_is_removal(cr_endless_edit(work->world, guide->id)))
            continue;
        cr_road_request *request = cr_list_grow(&work->requests, 1, work->query.error);
        if (!request)
            return CRATON_ERROR_MEMORY;
        CR_TRY(cr_read_road_request(&work->query, guide, request));
    }
    return CRATON_OK;
}

static craton_status gather_batch(builder *work, size_t first)
{
    cr_road_request *requests = work->requests.items;
    cr_rect bounds = requests[first].bounds;
    work->batch.count = work->shape.count = work->earlier.count = 0;
    for (cr_road_request *own = requests + first; own < requests + work->requests.count; own++) {
        cr_rect both = cr_rect_union(bounds, own->bounds);
        if (own->corners.count == 0 ||
            !cr_rect_touches(cr_rect_expand(bounds, CR_SNAP_REACH), own->bounds) ||
            CR_MAX(cr_rect_width(both), cr_rect_depth(both)) > CRATON_MAX_ENDLESS_ROAD_SPAN)
            continue;
        bounds = both;
        CR_TRY(cr_list_append(&work->batch, (const void *)&own, 1, work->query.error));
        CR_TRY(cr_list_append(&work->shape, own->shape.items, own->shape.count, work->query.error));
    }
    return CRATON_OK;
}

static craton_status draw_road(cr_corridor *corridor, cr_road_request *request)
{
    cr_road_work *work = &corridor->work;
    cr_drawn_road own = {.corners = CR_LIST(corridor->query->context, cr_vec2),
                         .is_routed = request->is_routed,
                         .ends = {cr_corridor_place(corridor, request->places[0]),
                                  cr_corridor_place(corridor, request->places[1])}};
    CR_TRY(cr_read_road_source(work, request->guide, &own.source));
    CR_TRY(cr_list_append(&work->guides, (const void *)&request->guide, 1, work->error));
    CR_TRY(cr_list_append(&work->drawn.roads, &own, 1, work->error));
    cr_drawn_road *road = (cr_drawn_road *)work->drawn.roads.items + own.source.drawn;
    cr_vec2 *corners = request->corners.items;
    cr_polyline line = CR_POLYLINE(corners, request->corners.count);
    for (size_t i = 0; i < line.count; i++)
        corners[i] = cr_raster_to_local(&work->plan.raster, corners[i]);
    request->corners.count = 0;
    return cr_clip_line(line, cr_raster_bounds(&work->plan.raster), &road->corners, work->error);
}

static void warn_of_steep_places(const cr_corridor *corridor)
{
    const cr_road_work *work = &corridor->work;
    const cr_guide *warned = NULL;
    for (size_t i = 0; i < work->rework.steep.count; i++) {
        cr_vec2 at = ((const cr_vec2 *)work->rework.steep.items)[i];
        cr_node_query nodes = cr_nodes_near(&work->plan, at, work->plan.params.waypoint_spacing);
        for (cr_node_ref ref; cr_next_node(&nodes, &ref);) {
            const cr_road_source *source = &cr_plan_line(&work->plan, ref.slot)->source;
            const cr_guide *guide = cr_guide_of_source(work, source);
            if (!guide || guide == warned)
                continue;
            cr_vec2 place = cr_raster_to_world(&work->plan.raster, at);
            cr_guide_warn(corridor->query->context, guide,
                          "it is steeper than %g at (%.0f, %.0f), where water, plots or roads hold "
                          "the ground; redraw it there, or raise max_grade",
                          source->max_grade, place.x, place.z);
            warned = guide;
        }
    }
}

static craton_status build_batch(builder *work, cr_corridor *corridor)
{
    cr_road_request **batch = (cr_road_request **)work->batch.items;
    cr_list *pinned = &work->world->drawn_roads;
    craton_error *error = work->query.error;
    CR_TRY(cr_corridor_begin(corridor, &work->query, &work->shape, NULL, batch[0]->guide->id));
    CR_TRY(cr_add_pinned_works(pinned, cr_window_bounds(corridor->window), &work->earlier, error));
    CR_TRY(cr_corridor_add_works(corridor, &work->earlier));
    for (size_t i = 0; i < work->batch.count; i++)
        CR_TRY(draw_road(corridor, batch[i]));
    CR_TRY(cr_draft_drawn_roads(&corridor->work.plan, &corridor->work.drawn));
    CR_TRY(cr_lay_drawn_roads(&corridor->work.plan, &corridor->work.drawn));
    CR_TRY(cr_grade_corridor(corridor));
    CR_TRY(cr_warn_of_road_guides(&corridor->work));
    warn_of_steep_places(corridor);
    cr_roadworks *works = cr_new_pinned_works(work->query.context, pinned, error);
    return works ? cr_store_corridor(corridor, (const uint64_t[2]){0}, works) : CRATON_ERROR_MEMORY;
}

static craton_status build_drawn_roads(builder *work)
{
    CR_TRY(read_requests(work));
    for (size_t i = 0; i < work->requests.count; i++) {
        if (((const cr_road_request *)work->requests.items)[i].corners.count == 0)
            continue;
        CR_TRY(gather_batch(work, i));
        cr_corridor corridor = {0};
        craton_status status = build_batch(work, &corridor);
        cr_corridor_release(&corridor);
        cr_query_end(&work->query);
        CR_TRY(status);
    }
    return CRATON_OK;
}

static bool has_drawn_road(const craton_endless_world *world, uint64_t site)
{
    for (size_t i = 0; i < world->drawn_roads.count; i++) {
        const cr_roadworks *works = cr_roadworks_at(&world->drawn_roads, i);
        for (size_t k = 0; k < works->road_count; k++)
            if (works->roads[k].info.start_place == site || works->roads[k].info.end_place == site)
                return true;
    }
    return false;
}

static craton_status link_site(builder *work, const cr_guide *guide)
{
    craton_endless_world *world = work->world;
    cr_rect reach = cr_guide_reach(world, guide);
    cr_spur spur = {.id = cr_link_id(guide->id, 0),
                    .at = {(reach.west + reach.east) / 2, (reach.north + reach.south) / 2},
                    .site = guide->id};
    if (cr_is_removal(cr_endless_edit(world, spur.id)) || has_drawn_road(world, guide->id))
        return CRATON_OK;
    double radius = cr_norm(cr_rect_width(reach), cr_rect_depth(reach)) / 2;
    cr_roadworks *works =
        cr_new_pinned_works(work->query.context, &world->site_roads, work->query.error);
    if (!works)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < CR_COUNT(spur_reaches) && works->road_count == 0; i++) {
        spur.reach = CR_MIN(radius + spur_reaches[i], CRATON_MAX_ENDLESS_ROAD_SPAN / 2.0);
        CR_TRY(cr_build_spur(&work->query, &spur, works));
    }
    if (works->road_count == 0)
        cr_guide_warn(work->query.context, guide,
                      "it has no road, since no way within a grade of %g leads to a road or a "
                      "village within %.0f m; draw a road to it, or move it",
                      cr_endless_road_params(0).max_grade, spur.reach);
    cr_query_end(&work->query);
    return CRATON_OK;
}

craton_status cr_build_endless_guided_roads(craton_endless_world *world, craton_error *error)
{
    craton_context *context = world->object.context;
    builder work = {.world = world,
                    .query = cr_query_begin(world, error),
                    .requests = CR_LIST(context, cr_road_request),
                    .batch = CR_LIST(context, cr_road_request *),
                    .shape = CR_LIST(context, cr_capsule),
                    .earlier = CR_LIST(context, const cr_roadworks *)};
    craton_status status = build_drawn_roads(&work);
    CR_EACH_GUIDE (guide, world->options.guides, CRATON_GUIDE_SITE)
        if (status == CRATON_OK && ((const craton_site_guide_options *)guide->options)->road &&
            !cr_is_removal(cr_endless_edit(world, guide->id)))
            status = link_site(&work, guide);
    for (size_t i = 0; i < work.requests.count; i++)
        cr_road_request_release((cr_road_request *)work.requests.items + i);
    cr_list_release(&work.requests);
    cr_list_release(&work.batch);
    cr_list_release(&work.shape);
    cr_list_release(&work.earlier);
    cr_query_end(&work.query);
    return status;
}
