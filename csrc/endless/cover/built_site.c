#include "endless/cover/built_site.h"

#include "endless/cover/biomes.h"
#include "endless/cover/climate.h"
#include "endless/ground.h"
#include "endless/places/entrances.h"
#include "endless/villages/ground.h"
#include "endless/villages/seats.h"
#include "endless/water/bodies.h"

static craton_status finish_ground(cr_query *query, cr_window window, cr_built_site *built)
{
    cr_raster *raster = &built->site.raster;
    raster->land_use =
        cr_scratch_allocate(&built->memory, cr_box_count(window.box), 1, query->error);
    if (!raster->land_use)
        return CRATON_ERROR_MEMORY;
    cr_raster changed = {
        .heightmap = raster->heightmap, .origin = raster->origin, .land_use = raster->land_use};
    return cr_read_ground(query, window, &changed);
}

static craton_status store_seats(const cr_list *seats, bool has_footprints, cr_built_site *built,
                                 craton_error *error)
{
    craton_settlement *villages =
        cr_scratch_zeros(&built->memory, seats->count, sizeof *villages, error);
    if (!villages)
        return CRATON_ERROR_MEMORY;
    built->site.features.villages = villages;
    built->site.features.village_count = seats->count;
    for (size_t i = 0; i < seats->count; i++) {
        const cr_village_seat *seat = cr_seat_at(seats, i);
        cr_vec2 at = cr_raster_to_local(&built->site.raster, seat->at);
        float x = villages[i].position[0] = (float)at.x;
        float z = villages[i].position[2] = (float)at.z;
        float radius = villages[i].radius = (float)seat->radius;
        cr_footprint disc = {{x, z}, {x, z}, {radius, radius}, .kind = CR_FOOTPRINT_BUILDING};
        if (has_footprints)
            CR_TRY(cr_list_append(&built->footprints, &disc, 1, error));
    }
    return CRATON_OK;
}

static craton_status add_seats(cr_query *query, cr_rect area, bool has_footprints,
                               cr_built_site *built)
{
    cr_list seats;
    craton_status status = cr_find_seats(query, area, &seats);
    if (status == CRATON_OK)
        status = store_seats(&seats, has_footprints, built, query->error);
    cr_list_release(&seats);
    return status;
}

craton_status cr_built_site_begin(cr_query *query, cr_site_request request, cr_built_site *built)
{
    cr_window window = request.window;
    built->memory.context = query->context;
    built->footprints = CR_LIST(query->context, cr_footprint);
    built->waters = cr_water_bodies_begin(query->context);
    CR_TRY(cr_covered_site(query, window, request.style, &built->memory, &built->site));
    if (query->world->covered.terrain)
        return CRATON_OK;

    cr_rect nearby = cr_window_bounds(window);
    cr_rect wide = cr_rect_expand(nearby, CR_RULE_REACH);
    cr_vec2 origin = built->site.raster.origin;
    cr_features *features = &built->site.features;
    bool is_laid_out = window.lod <= CR_LAST_VILLAGE_LOD;
    if (is_laid_out) {
        CR_TRY(finish_ground(query, window, built));
        CR_TRY(cr_store_reaches(query, nearby, origin, &built->waters));
        *features = cr_water_bodies_features(&built->waters);
        CR_TRY(cr_store_villages(query, request.has_far_villages ? wide : nearby, origin,
                                 &built->villages));
        cr_set_village_features(&built->villages, features);
        CR_TRY(cr_list_stored_footprints(&built->villages, CR_FOOTPRINT_ALL, &built->footprints,
                                         query->error));
    }
    if (window.lod <= CR_LAST_ROAD_LOD)
        CR_TRY(cr_list_entrance_footprints(query, nearby, origin, &built->footprints));
    if (window.lod <= CR_LAST_ROAD_LOD || request.has_far_roads) {
        CR_TRY(cr_store_roads(query, request.has_far_roads ? wide : nearby, origin, &built->roads));
        cr_set_road_features(&built->roads, features);
    }
    CR_TRY(
        cr_list_feature_footprints(features, CR_FOOTPRINT_ALL, &built->footprints, query->error));
    return request.has_far_villages ? CRATON_OK : add_seats(query, wide, !is_laid_out, built);
}

void cr_built_site_release(cr_built_site *built)
{
    craton_heightmap_release(built->site.raster.heightmap);
    cr_list_release(&built->footprints);
    cr_water_bodies_release(&built->waters);
    cr_stored_villages_release(&built->villages);
    cr_stored_roads_release(&built->roads);
    cr_scratch_release(&built->memory);
}
