#include "endless/area/rough.h"

#include "endless/roads.h"
#include "endless/roads/links.h"
#include "endless/roads/pinned.h"
#include "endless/villages.h"
#include "endless/water/rough_rivers.h"
#include "endless/water/stems.h"
#include "world/places.h"

/* To scale, even the largest river would be too faint to see on so wide a map. It is widened by
 * `least`, and by as much again for each so many metres between samples. */
static const struct {
    double least, spacing;
} widening = {1.4, 32};

/* A river is drawn from where it drains this many samples, if the ground does not show it sooner.
 */
static const double least_drained_samples = 170;

static craton_status add_stroke(cr_list *footprints, cr_vec2 from, cr_vec2 to, double width,
                                uint16_t kind, craton_error *error)
{
    cr_footprint stroke = {{(float)from.x, (float)from.z},
                           {(float)to.x, (float)to.z},
                           {(float)(width / 2), (float)(width / 2)},
                           .kind = kind};
    return cr_list_append(footprints, &stroke, 1, error);
}

static craton_status add_drafts(const cr_list *links, cr_vec2 origin, cr_list *footprints,
                                craton_error *error)
{
    for (size_t i = 0; i < links->count; i++) {
        const cr_road_link *link = cr_link_at(links, i);
        for (size_t k = 1; k < link->point_count; k++)
            CR_TRY(add_stroke(footprints, cr_vec2_sub(link->points[k - 1], origin),
                              cr_vec2_sub(link->points[k], origin), 0, CR_FOOTPRINT_ROAD, error));
    }
    return CRATON_OK;
}

/* The guides' roads are made already, so they are drawn as they are. */
static craton_status add_pinned(const craton_area *area, cr_list *found, cr_stored_roads *stored,
                                cr_list *footprints, craton_error *error)
{
    cr_rect bounds = cr_window_bounds(area->window);
    CR_TRY(cr_add_pinned_works(&area->world->drawn_roads, bounds, found, error));
    CR_TRY(cr_add_pinned_works(&area->world->site_roads, bounds, found, error));
    for (size_t i = 0; i < found->count; i++) {
        const cr_roadworks *works = cr_roadworks_at(found, i);
        for (size_t k = 0; k < works->road_count; k++)
            CR_TRY(cr_store_road(&works->roads[k], area->origin, stored, error));
    }
    cr_features features = {0};
    cr_set_road_features(stored, &features);
    return cr_list_feature_footprints(&features, CR_FOOTPRINT_ROAD, footprints, error);
}

craton_status cr_add_rough_roads(cr_query *query, const craton_area *area, cr_list *footprints)
{
    cr_list links;
    cr_list found = CR_LIST(query->context, const cr_roadworks *);
    cr_stored_roads stored = cr_stored_roads_begin(query->context);
    craton_status status = cr_find_links(query, cr_window_bounds(area->window), 0, &links);
    if (status == CRATON_OK)
        status = add_drafts(&links, area->origin, footprints, query->error);
    if (status == CRATON_OK)
        status = add_pinned(area, &found, &stored, footprints, query->error);
    cr_list_release(&links);
    cr_list_release(&found);
    cr_stored_roads_release(&stored);
    return status;
}

craton_status cr_add_rough_rivers(cr_query *query, const craton_area *area,
                                  craton_heightmap *ground, cr_list *footprints)
{
    cr_list rivers = CR_LIST(query->context, cr_river);
    cr_raster raster = {.heightmap = ground, .origin = area->origin};
    double spacing = ground->spacing_x;
    double least_area =
        CR_MIN(least_drained_samples * spacing * spacing / 1e6, cr_least_shown_area(spacing));
    double exaggeration = widening.least * (1 + spacing / widening.spacing);
    craton_status status = cr_list_mapped_rivers(query, &raster, least_area, &rivers);
    for (size_t i = 0; i < rivers.count; i++) {
        const cr_river *river = cr_stem_at(&rivers, i);
        const cr_river_point *points = cr_river_points(river);
        for (size_t k = 1; k < river->points.count && !river->is_dry && status == CRATON_OK; k++)
            status = add_stroke(footprints, points[k - 1].at, points[k].at,
                                exaggeration * points[k].width, CR_FOOTPRINT_WATER, query->error);
    }
    cr_stems_release(&rivers);
    return status;
}

craton_status cr_add_village_marks(cr_query *query, const craton_area *area, cr_list *marks)
{
    cr_rect bounds = cr_window_bounds(area->window);
    cr_list seats;
    craton_status status = cr_find_seats(query, bounds, &seats);
    for (size_t i = 0; i < seats.count && status == CRATON_OK; i++) {
        const cr_village_seat *seat = cr_seat_at(&seats, i);
        cr_vec2 at = cr_vec2_sub(seat->at, area->origin);
        cr_place_def mark = {seat->id, "village", seat->name.text,
                             .at = {at.x, seat->height, at.z}};
        if (cr_rect_contains(bounds, seat->at))
            status = cr_add_place(marks, mark, query->error);
    }
    cr_list_release(&seats);
    return status;
}
