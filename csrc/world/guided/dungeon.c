#include "world/guided/dungeon.h"

#include "craton/guides_cover.h"
#include "craton/world_dungeon.h"
#include "guides/messages.h"
#include "props/dungeon_entrance.h"
#include "raster/open_ground.h"
#include "world/guided/request.h"
#include "world/landform/voids.h"
#include "world/plants.h"

/* A little less than the planner ever asks, so that what it chose passes at any resolution. */
static const cr_open_ground least_ground = {CR_ENTRANCE_RADIUS - 0.05, 0.45};
/* Metres. */
static const double least_village_gap = 29;
static const double clearing_radius = 2 * CR_ENTRANCE_RADIUS;
static const double same_height = 0.5;

typedef struct finder {
    cr_clearance clearance;
    cr_features features;
    cr_level_extent level;
    bool is_requested;
    const cr_walk_constraint *walk;
} finder;

static bool will_do(const void *data, cr_vec2 at)
{
    const finder *search = data;
    const cr_walk_constraint *walk = search->walk;
    if (!cr_rect_encloses(search->clearance.bounds, cr_level_area(search->level, at)) ||
        !cr_is_open_ground(&search->clearance, at, least_ground))
        return false;
    double gap;
    cr_nearest_village(&search->features, at, &gap);
    return search->is_requested ||
           (gap >= least_village_gap &&
            !cr_is_invented(search->clearance.raster.heightmap, at.x, at.z) &&
            (!walk || (cr_vec2_distance(walk->from, at) >= walk->min_distance &&
                       cr_can_walk(walk->walkable, walk->from, at))));
}

static craton_status find(const craton_world *world, finder search, cr_vec2 *at, bool *is_found,
                          craton_error *error)
{
    const craton_world *land = cr_world_before(world, CRATON_STAGE_DUNGEON);
    unsigned allowed =
        CR_FOOTPRINT_PLANT | CR_FOOTPRINT_CLEARING | (search.is_requested ? CR_FOOTPRINT_SITE : 0);
    cr_scratch work = {.context = world->object.context};
    search.features = cr_world_features(land);
    craton_status status =
        cr_world_obstacles(land, CR_FOOTPRINT_ALL & ~allowed, &work, &search.clearance, error);
    if (status == CRATON_OK) {
        *at = cr_rect_clamp(search.clearance.bounds, *at);
        *is_found = cr_find_place(will_do, &search, cr_search_reach(&search.clearance), at);
    }
    cr_scratch_release(&work);
    return status;
}

craton_status cr_find_entrance_near(const craton_world *world, cr_level_extent level,
                                    const cr_walk_constraint *walk, cr_vec2 *at, bool *is_found,
                                    craton_error *error)
{
    return find(world, (finder){.level = level, .walk = walk}, at, is_found, error);
}

/* `plot` is NULL for none. */
static craton_status record(craton_world *world, const craton_plot *plot, craton_error *error)
{
    craton_plot copy = plot ? *plot : (craton_plot){0};
    craton_buffer **entrance = &world->arrays[CRATON_WORLD_ENTRANCE];
    craton_buffer_release(*entrance);
    *entrance = NULL;
    CR_TRY(
        cr_buffer_copy(world->object.context, &copy, plot != NULL, sizeof copy, entrance, error));
    if (!plot)
        return CRATON_OK;
    return cr_world_fell_plants(world, cr_vec2_xz(copy.position), least_ground.radius,
                                clearing_radius, error);
}

craton_status cr_put_entrance(craton_world *world, cr_vec2 at, const craton_plot *old,
                              craton_error *error)
{
    craton_plot plot = cr_entrance_plot(world, at);
    if (cr_vec2_distance(at, cr_vec2_xz(old->position)) == 0) {
        /* By the samples, since the triangles may differ where those do not. */
        const craton_heightmap *before = cr_world_unguided(world)->heightmap;
        double rise = fabs(cr_surface_height_at(world->heightmap, NULL, at.x, at.z) -
                           cr_surface_height_at(before, NULL, at.x, at.z));
        plot.yaw = rise < same_height ? old->yaw : plot.yaw;
        /* The old height is that of a place which was rounded since. */
        if (cr_world_height_at(cr_world_unguided(world), at.x, at.z) ==
            cr_world_height_at(world, at.x, at.z))
            plot.position[1] = old->position[1];
    }
    return record(world, &plot, error);
}

static craton_status meet(craton_world *world, cr_level_extent level, cr_place_request request,
                          craton_error *error)
{
    const craton_world_dungeon_options *options = (const void *)world->options;
    const char *need =
        "dry, gentle ground that is not built on, with the whole level under the map";
    cr_vec2 at = request.at;
    bool is_found = false;
    CR_TRY(find(world, (finder){.level = level, .is_requested = true}, &at, &is_found, error));
    if (!is_found) {
        cr_guide_warn(world->object.context, request.guide, "there is no dungeon, for want of %s",
                      need);
        return record(world, NULL, error);
    }
    cr_warn_if_request_missed(world, request, at, options->position, need);
    craton_plot plot = cr_entrance_plot(world, at);
    plot.yaw = request.yaw == CRATON_AUTO ? plot.yaw : (float)request.yaw;
    return record(world, &plot, error);
}

craton_status cr_place_guided_entrance(craton_world *world, cr_level_extent level,
                                       craton_error *error)
{
    const craton_world_dungeon_options *options = (const void *)world->options;
    cr_place_request request = cr_world_request(world, CR_PLACE_DUNGEON);
    if (request.is_removed)
        return record(world, NULL, error);
    if (request.guide)
        return meet(world, level, request, error);
    const craton_world *twin = cr_world_unguided(world);
    const craton_plot *old = cr_world_items(twin, CRATON_WORLD_ENTRANCE);
    if (options->position[0] != CRATON_AUTO || !old ||
        cr_world_count(twin, CRATON_WORLD_ENTRANCE, sizeof *old) == 0)
        return CRATON_OK;
    cr_vec2 at = cr_vec2_xz(old->position);
    bool is_found = false;
    CR_TRY(cr_find_entrance_near(world, level, NULL, &at, &is_found, error));
    return is_found ? cr_put_entrance(world, at, old, error) : CRATON_OK;
}

craton_status cr_add_dungeon_layout(const craton_world *own, const craton_world *whole,
                                    cr_guide_builder *layout, craton_error *error)
{
    (void)own;
    const craton_plot *plot = cr_world_items(whole, CRATON_WORLD_ENTRANCE);
    if (!plot || cr_world_count(whole, CRATON_WORLD_ENTRANCE, sizeof *plot) == 0)
        return CRATON_OK;
    craton_dungeon_guide_options guide = {
        .struct_size = sizeof guide,
        .at = {(double)plot->position[0], (double)plot->position[2]},
        .yaw = (double)plot->yaw,
        .approximate = true};
    return cr_add_guide(layout, CRATON_GUIDE_DUNGEON, &guide, error);
}
