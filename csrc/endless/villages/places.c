#include "endless/villages/places.h"

#include "endless/ground.h"
#include "endless/guides.h"
#include "endless/villages/surface.h"
#include "endless/villages/village.h"
#include "world/guided/site_shape.h"
#include "world/places/sites.h"
#include "world/places/villages.h"
#include "world/villages.h"

/* Metres past a village's radius, within which its doors are. */
static const double door_margin = 10;

cr_place_def cr_endless_village_place(const cr_endless_village *village)
{
    const cr_village_layout *layout = &village->layout;
    return (cr_place_def){layout->id,
                          "village",
                          layout->name,
                          {village->middle.x, (double)(float)layout->level, village->middle.z},
                          .yaw = cr_vec2_yaw(cr_lane_direction(&layout->lanes[0], 0))};
}

/* The surface's frame has rounded the village's own place, and that of a well in its middle. */
static void restore_middle(const cr_endless_village *village, craton_place *places, size_t count)
{
    cr_place_def exact = cr_endless_village_place(village);
    for (size_t i = 0; i < count; i++) {
        if (places[i].id != exact.id &&
            (places[i].id != cr_well_id(exact.id) || cr_is_well_moved(&village->layout)))
            continue;
        places[i].position[0] = exact.at.x;
        places[i].position[2] = exact.at.z;
        places[i].yaw = exact.yaw;
    }
}

craton_status cr_list_places_of_village(cr_query *query, const cr_endless_village *village,
                                        cr_list *places)
{
    size_t first = places->count;
    cr_village_surface surface;
    craton_status status = cr_village_surface_begin(query, village, 0, &surface);
    if (status == CRATON_OK)
        status = cr_add_village_places(&surface.drape, &surface.layout, places);
    if (status == CRATON_OK)
        restore_middle(village, (craton_place *)places->items + first, places->count - first);
    cr_village_surface_release(&surface);
    return status;
}

static craton_status read_height(cr_query *query, cr_vec2 at, double *height)
{
    cr_window window = cr_window_over(cr_rect_around(at, 0), 0);
    cr_raster raster;
    CR_TRY(cr_window_raster(query, window, &raster));
    craton_status status = cr_read_ground(query, window, &raster);
    cr_vec2 local = cr_raster_to_local(&raster, at);
    if (status == CRATON_OK)
        *height = cr_raster_height_at(&raster, local.x, local.z);
    craton_heightmap_release(raster.heightmap);
    return status;
}

craton_status cr_find_site_foot(cr_query *query, const cr_guide *site, cr_point *foot)
{
    cr_scratch work = {.context = query->context};
    cr_platform platform;
    craton_status status = cr_shape_site(site, cr_endless_edit(query->world, site->id),
                                         (cr_vec2){0}, &work, &platform, query->error);
    cr_scratch_release(&work);
    CR_TRY(status);
    *foot = (cr_point){platform.center.x, 0, platform.center.z};
    return read_height(query, platform.center, &foot->y);
}

static craton_status list_sites(cr_query *query, cr_rect area, cr_list *places)
{
    cr_list guides;
    craton_status status = cr_find_guides(query, CRATON_GUIDE_SITE, area, &guides);
    for (size_t i = 0; i < guides.count && status == CRATON_OK; i++) {
        cr_point foot;
        status = cr_find_site_foot(query, cr_guide_at(&guides, i), &foot);
        if (status == CRATON_OK)
            status =
                cr_add_place(places, cr_site_place(cr_guide_at(&guides, i), foot), query->error);
    }
    cr_list_release(&guides);
    return status;
}

/* Its fields may come into an area that none of its places does. */
static bool has_places_in(const cr_endless_village *village, cr_rect area)
{
    return cr_rect_touches(area,
                           cr_rect_around(village->middle, village->layout.radius + door_margin)) ||
           cr_is_well_moved(&village->layout);
}

craton_status cr_list_endless_village_places(cr_query *query, cr_rect area, cr_list *places)
{
    size_t kept = places->count;
    CR_TRY(list_sites(query, area, places));
    cr_list villages;
    craton_status status = cr_find_villages(query, area, &villages);
    for (size_t i = 0; i < villages.count && status == CRATON_OK; i++)
        if (has_places_in(cr_endless_village_at(&villages, i), area))
            status = cr_list_places_of_village(query, cr_endless_village_at(&villages, i), places);
    cr_list_release(&villages);
    craton_place *all = places->items;
    for (size_t i = kept; i < places->count; i++)
        if (cr_rect_contains(area, (cr_vec2){all[i].position[0], all[i].position[2]}))
            all[kept++] = all[i];
    places->count = kept;
    return status;
}
