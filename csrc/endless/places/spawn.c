/* The spawn point is the open ground that is nearest to its site. */
#include "endless/places/spawn.h"

#include "craton/endless_places.h"
#include "endless/cover.h"
#include "endless/cover/built_site.h"
#include "endless/places/spawn_site.h"
#include "endless/styles.h"
#include "raster/open_ground.h"
#include "raster/place_id.h"
#include "world/places.h"

/* Metres from its site, and from the land that was looked for to that site. */
static const double stray = 45;
static const double search_margin = 10000;

/* Room to look round in, or failing that for a body. */
static const cr_open_ground requirements[] = {{.radius = 1.5, .max_grade = 0.25},
                                              {.radius = 0.4, .max_grade = 0.6}};

void cr_step_to_open_ground(const cr_clearance *clearance, cr_vec2 *at)
{
    for (size_t i = 0; i < CR_COUNT(requirements); i++)
        if (cr_find_open_ground(clearance, requirements[i], at))
            return;
}

typedef struct search {
    cr_query *query;
    cr_built_site built;
    cr_list plants, props;
} search;

static craton_status add_cover(search *work, cr_rect area)
{
    cr_query *query = work->query;
    cr_vec2 origin = work->built.site.raster.origin;
    CR_TRY(cr_find_plants(query, area, 0, origin, &work->plants));
    CR_TRY(cr_find_props(query, area, 0, origin, &work->props));
    cr_footprint *print =
        cr_list_grow(&work->built.footprints, work->plants.count + work->props.count, query->error);
    if (!print)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < work->plants.count; i++) {
        const cr_endless_plant *plant = (const cr_endless_plant *)work->plants.items + i;
        const cr_style_plants *kinds = cr_endless_style(query->world, plant->style)->plants;
        const float *at = plant->instance.position;
        float radius =
            (float)kinds->species[plant->own_species].shape.foot_radius * plant->instance.scale[0];
        *print++ = (cr_footprint){
            {at[0], at[2]}, {at[0], at[2]}, {radius, radius}, .kind = CR_FOOTPRINT_PLANT};
    }
    for (size_t i = 0; i < work->props.count; i++)
        *print++ = cr_prop_clearing(&((const cr_endless_prop *)work->props.items)[i].placed);
    return CRATON_OK;
}

/* With no open ground it stays at its site, which is dry. */
static craton_status find_ground(search *work, cr_vec2 site, cr_point *spawn)
{
    cr_query *query = work->query;
    cr_window window = cr_window_over(cr_rect_around(site, stray - CR_GROUND_SPACING), 0);
    cr_site_request request = {.window = window, .style = cr_style_index_at(query->world, site)};
    CR_TRY(cr_built_site_begin(query, request, &work->built));
    CR_TRY(add_cover(work, cr_rect_expand(cr_window_bounds(window), stray)));
    const cr_raster *raster = &work->built.site.raster;
    cr_clearance clearance;
    CR_TRY(cr_clearance_begin(raster, &work->built.footprints, &work->built.memory, &clearance,
                              query->error));
    cr_vec2 at = cr_raster_to_local(raster, site);
    cr_step_to_open_ground(&clearance, &at);
    cr_vec2 place = cr_raster_to_world(raster, at);
    *spawn = (cr_point){place.x, cr_raster_height_at(raster, at.x, at.z), place.z};
    return CRATON_OK;
}

craton_status cr_list_spawn(cr_query *query, cr_rect area, cr_list *places)
{
    if (!cr_rect_touches(area, cr_rect_around((cr_vec2){0}, CR_SPAWN_SEARCH + search_margin)))
        return CRATON_OK;
    const cr_spawn_site *site = NULL;
    CR_TRY(cr_get_spawn_site(query->world, &site, query->error));
    if (!site->has_land || !cr_rect_touches(area, cr_rect_around(site->at, stray)))
        return CRATON_OK;
    search work = {.query = query,
                   .plants = CR_LIST(query->context, cr_endless_plant),
                   .props = CR_LIST(query->context, cr_endless_prop)};
    cr_place_def place = {.id = cr_place_id(CR_PLACE_SPAWN, 0), .kind = "spawn"};
    craton_status status = find_ground(&work, site->at, &place.at);
    cr_built_site_release(&work.built);
    cr_list_release(&work.plants);
    cr_list_release(&work.props);
    cr_vec2 at = {place.at.x, place.at.z};
    if (status != CRATON_OK || !cr_rect_contains(area, at))
        return status;
    place.yaw = site->has_village ? cr_vec2_yaw(cr_vec2_sub(site->village, at)) : 0;
    return cr_add_place(places, place, query->error);
}

craton_status craton_endless_world_spawn(const craton_endless_world *world, craton_place *spawn,
                                         craton_error *error)
{
    CR_REQUIRE(world, error);
    CR_REQUIRE(spawn, error);
    cr_query query = cr_query_begin(world, error);
    cr_list places = CR_LIST(query.context, craton_place);
    craton_status status = cr_list_spawn(&query, cr_rect_around((cr_vec2){0}, DBL_MAX), &places);
    cr_query_end(&query);
    bool is_found = places.count > 0;
    if (is_found)
        *spawn = *(const craton_place *)places.items;
    cr_list_release(&places);
    if (status != CRATON_OK || is_found)
        return status;
    return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                   "there is no spawn point, since no land was found within %.0f km of the origin; "
                   "give a sea field that is below 0 over a few kilometres there",
                   CR_SPAWN_SEARCH / 1000);
}
