#include "endless/villages/stored.h"

#include "endless/guides.h"
#include "endless/water/ground.h"
#include "settlement/footprints.h"
#include "world/guided/site_shape.h"

static void shift(float position[3], cr_vec2 by)
{
    position[0] = (float)((double)position[0] + by.x);
    position[2] = (float)((double)position[2] + by.z);
}

static craton_status store_features(const cr_features *own, cr_vec2 by, cr_village_features *all,
                                    craton_error *error)
{
    uint32_t index = (uint32_t)all->villages.count;
    craton_settlement village = *own->villages;
    shift(village.position, by);
    village.first_plot = (uint32_t)all->plots.count;
    village.first_gate = (uint32_t)all->gates.count;
    for (size_t i = 0; i < own->plot_count; i++) {
        craton_plot plot = own->plots[i];
        shift(plot.position, by);
        plot.village = index;
        CR_TRY(cr_list_append(&all->plots, &plot, 1, error));
    }
    for (size_t i = 0; i < own->gate_count; i++) {
        craton_gate gate = own->gates[i];
        shift(gate.position, by);
        gate.village = index;
        CR_TRY(cr_list_append(&all->gates, &gate, 1, error));
    }
    return cr_list_append(&all->villages, &village, 1, error);
}

craton_status cr_store_village(const cr_endless_village *village, cr_vec2 origin,
                               cr_stored_villages *stored, craton_error *error)
{
    cr_vec2 by = cr_vec2_sub(village->origin, origin);
    cr_village_layout *copy = cr_list_grow(&stored->layouts, 1, error);
    if (!copy)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_copy_village_layout(&village->layout, by, copy, error));
    return store_features(&village->features, by, &stored->features, error);
}

/* No later layer changes the ground of a site. */
static craton_status natural_height_at(cr_query *query, cr_vec2 at, double *height)
{
    cr_window window = cr_window_over(cr_rect_around(at, 0), 0);
    cr_raster raster;
    CR_TRY(cr_window_raster(query, window, &raster));
    craton_status status = cr_read_natural_ground(query, window, &raster);
    cr_vec2 local = cr_raster_to_local(&raster, at);
    if (status == CRATON_OK)
        *height = cr_raster_height_at(&raster, local.x, local.z);
    craton_heightmap_release(raster.heightmap);
    return status;
}

static craton_status store_site(cr_query *query, const cr_guide *guide, cr_vec2 origin,
                                cr_scratch *work, cr_stored_villages *stored)
{
    const cr_guide *edit = cr_endless_edit(query->world, guide->id);
    cr_platform platform;
    CR_TRY(cr_shape_site(guide, edit, (cr_vec2){0}, work, &platform, query->error));
    double height = 0;
    CR_TRY(natural_height_at(query, platform.center, &height));
    CR_TRY(cr_shape_site(guide, edit, origin, work, &platform, query->error));
    return cr_record_site(guide, &platform, height, &stored->sites, &stored->site_points,
                          query->error);
}

craton_status cr_store_sites(cr_query *query, cr_rect area, cr_vec2 origin,
                             cr_stored_villages *stored)
{
    craton_context *context = query->context;
    *stored = (cr_stored_villages){.layouts = CR_LIST(context, cr_village_layout),
                                   .features = cr_village_features_begin(context),
                                   .sites = CR_LIST(context, craton_site),
                                   .site_points = CR_LIST(context, cr_vec2)};
    cr_scratch work = {.context = context};
    cr_list guides;
    craton_status status = cr_find_guides(query, CRATON_GUIDE_SITE, area, &guides);
    for (size_t i = 0; i < guides.count && status == CRATON_OK; i++)
        status = store_site(query, cr_guide_at(&guides, i), origin, &work, stored);
    cr_list_release(&guides);
    cr_scratch_release(&work);
    return status;
}

craton_status cr_store_villages(cr_query *query, cr_rect area, cr_vec2 origin,
                                cr_stored_villages *stored)
{
    CR_TRY(cr_store_sites(query, area, origin, stored));
    CR_TRY(cr_find_villages(query, area, &stored->wholes));
    for (size_t i = 0; i < stored->wholes.count; i++)
        CR_TRY(cr_store_village(cr_endless_village_at(&stored->wholes, i), origin, stored,
                                query->error));
    return CRATON_OK;
}

void cr_stored_villages_release(cr_stored_villages *stored)
{
    for (size_t i = 0; i < stored->layouts.count; i++)
        cr_village_layout_release((cr_village_layout *)stored->layouts.items + i);
    cr_list_release(&stored->layouts);
    cr_list_release(&stored->wholes);
    cr_village_features_release(&stored->features);
    cr_list_release(&stored->sites);
    cr_list_release(&stored->site_points);
}

void cr_set_village_features(const cr_stored_villages *stored, cr_features *features)
{
    cr_point_at_village_features(&stored->features, features);
    features->sites = stored->sites.items;
    features->site_count = stored->sites.count;
    features->site_points = stored->site_points.items;
}

craton_status cr_list_stored_footprints(const cr_stored_villages *stored, unsigned kinds,
                                        cr_list *footprints, craton_error *error)
{
    const cr_village_layout *layouts = stored->layouts.items;
    for (size_t i = 0; i < stored->layouts.count; i++)
        CR_TRY(cr_list_village_footprints(&layouts[i], kinds, footprints, error));
    return CRATON_OK;
}
