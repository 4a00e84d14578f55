/* Best of random candidates. Those that are not open ground, are too near a village or would leave
 * part of the level outside the map are rejected, and the rest are scored. If none is left, the
 * search is repeated with lower requirements. */
#include "world/dungeon_site.h"

#include "core/draw.h"
#include "core/job.h"
#include "props/dungeon_entrance.h"
#include "raster/open_ground.h"
#include "world/footprints.h"
#include "world/landform/voids.h"
#include "world/rough_roads.h"

#include <float.h>

enum { CANDIDATES = 6000 };

/* From the highest to the lowest. */
static const struct requirement {
    cr_open_ground ground;
    double village_gap; /* Metres from the edge of the nearest. */
} requirements[] = {{{CR_ENTRANCE_RADIUS + 7, 0.16}, 150},
                    {{CR_ENTRANCE_RADIUS + 2, 0.22}, 100},
                    {{CR_ENTRANCE_RADIUS, 0.35}, 30}};

/* The terms of the score. Lengths are metres, and a pair is where a term is 0 and where it is 1. */
static const double prominence_reach =
    40; /* Along x and z, to the ground that it is set against. */
static const double full_prominence = 6;
static const double above_sea[2] = {2, 25};
static const double above_sea_weight = 1.5;
static const double best_village_gap = 450;
static const double most_gap_penalty = 3;
static const double off_road[2] = {10, 50};
static const double sight_of_road[2] = {150, 90};
static const double sight_of_road_weight = 0.5;

/* Metres added to the ground's southward fall, so that on level ground the door faces south. */
static const double south_bias = 0.1;

static double ramp(const double ends[2], double value)
{
    return cr_smoothstep(ends[0], ends[1], value);
}

static double mean_height_around(const cr_raster *raster, cr_vec2 at)
{
    const double reach = prominence_reach;
    double mean = 0;
    for (int i = 0; i < 4; i++)
        mean += cr_raster_height_at(raster, at.x + (i & 1 ? reach : -reach),
                                    at.z + (i & 2 ? reach : -reach)) /
                4;
    return mean;
}

/* Best is high ground, a walk from a village, and within sight of a road but not on it. */
static double score_at(const cr_clearance *clearance, cr_vec2 at, double village_gap)
{
    const cr_raster *raster = &clearance->raster;
    double height = cr_raster_height_at(raster, at.x, at.z);
    double prominence =
        cr_clamp((height - mean_height_around(raster, at)) / full_prominence, -1, 1);
    double altitude = cr_raster_has_sea(raster) ? ramp(above_sea, height - raster->sea_level) : 1;
    double gap_penalty =
        village_gap < DBL_MAX ? fabs(village_gap - best_village_gap) / best_village_gap : 0;
    double road = cr_clearance_at(clearance, at.x, at.z, sight_of_road[0], CR_FOOTPRINT_ROAD);
    return prominence + above_sea_weight * altitude - CR_MIN(gap_penalty, most_gap_penalty) +
           ramp(off_road, road) + sight_of_road_weight * ramp(sight_of_road, road);
}

craton_status cr_entrance_search_begin(const craton_world *world, cr_level_extent level,
                                       cr_scratch *work, cr_entrance_search *search,
                                       craton_error *error)
{
    *search = (cr_entrance_search){
        .level = level, .seed = cr_stage_seed(world), .features = cr_world_features(world)};
    craton_world rough;
    CR_TRY(cr_world_with_rough_roads(world->previous, work, &rough, error));
    CR_TRY(cr_world_clearance(world->previous, work, &search->clearance, error));
    return cr_world_clearance(&rough, work, &search->rough_clearance, error);
}

static bool level_fits(const cr_entrance_search *search, cr_vec2 entrance)
{
    return cr_rect_encloses(search->clearance.bounds, cr_level_area(search->level, entrance));
}

static bool meets_walk_constraint(const cr_walk_constraint *walk, cr_vec2 at)
{
    return cr_vec2_distance(walk->from, at) >= walk->min_distance &&
           cr_can_walk(walk->walkable, walk->from, at);
}

static bool find_best(const cr_entrance_search *search, const cr_walk_constraint *walk,
                      size_t round, cr_vec2 *best)
{
    const struct requirement *required = &requirements[round];
    const cr_clearance *clearance = &search->clearance;
    craton_random random = cr_stream(search->seed, "places", round);
    double best_score = -DBL_MAX;
    for (int i = 0; i < CANDIDATES; i++) {
        cr_vec2 at;
        at.x = cr_between(&random, clearance->bounds.east, clearance->bounds.west);
        at.z = cr_between(&random, clearance->bounds.south, clearance->bounds.north);
        double gap;
        cr_nearest_village(&search->features, at, &gap);
        if (gap < required->village_gap || !level_fits(search, at) ||
            cr_is_invented(clearance->raster.heightmap, at.x, at.z) ||
            !cr_is_open_ground(&search->rough_clearance, at, required->ground))
            continue;
        double score = score_at(&search->rough_clearance, at, gap);
        if (score > best_score && cr_is_open_ground(clearance, at, required->ground) &&
            (!walk || meets_walk_constraint(walk, at))) {
            best_score = score;
            *best = at;
        }
    }
    return best_score > -DBL_MAX;
}

craton_status cr_choose_entrance_site(const cr_entrance_search *search,
                                      const cr_walk_constraint *walk, cr_vec2 *at, bool *is_found,
                                      craton_error *error)
{
    cr_job job = cr_job_begin(cr_raster_context(&search->clearance.raster), "placing the dungeon",
                              CR_COUNT(requirements));
    *is_found = false;
    for (size_t round = 0; round < CR_COUNT(requirements) && !*is_found; round++) {
        *is_found = find_best(search, walk, round, at);
        CR_TRY(cr_job_advance(&job, 1, error));
    }
    return CRATON_OK;
}

bool cr_find_entrance_site_near(const cr_entrance_search *search, cr_vec2 *at)
{
    cr_open_ground least = requirements[CR_COUNT(requirements) - 1].ground;
    return cr_find_open_ground(&search->clearance, least, at) && level_fits(search, *at);
}

craton_plot cr_entrance_plot_on(const cr_raster *raster, cr_vec2 at)
{
    const double reach = CR_ENTRANCE_RADIUS;
    double east = cr_raster_height_at(raster, at.x - reach, at.z) -
                  cr_raster_height_at(raster, at.x + reach, at.z);
    double south = cr_raster_height_at(raster, at.x, at.z - reach) -
                   cr_raster_height_at(raster, at.x, at.z + reach);
    return (craton_plot){
        .position = {(float)at.x, (float)cr_raster_height_at(raster, at.x, at.z), (float)at.z},
        .yaw = (float)craton_atan2(east, south + south_bias),
        .width = (float)(2 * reach),
        .depth = (float)(2 * reach)};
}

craton_plot cr_entrance_plot(const craton_world *world, cr_vec2 at)
{
    cr_raster raster = cr_world_raster(world);
    return cr_entrance_plot_on(&raster, at);
}
