/* A site's score is a weighted sum of three terms, each from a few probes around it:
 *
 *   room      the share of two rings that is dry and gentle, where houses and fields would go
 *   water     whether a river, a lake or the sea is a short walk away
 *   exposure  a penalty for sea on most sides, so that a bay beats a headland
 *
 * It is only a cheap guess. Whether a village fits is found by laying it out. */
#include "settlement/site_score.h"

#define MIN_WATER_DISTANCE 16.0 /* Metres from the site itself. */
#define MAX_GRADE_SHARE 0.8     /* Of the planner's `max_grade`, at the site itself. */

static const double room_radii[] = {30, 75}; /* Metres. */
#define ROOM_DRY_MARGIN 3.0                  /* Metres. */
#define FULL_GENTLENESS 0.8                  /* Flatter ground than this scores no more. */

#define WATER_WEIGHT 0.5
#define NEAR_WATER 40.0 /* Metres, past one cell, to which water counts in full, */
#define FAR_WATER 220.0 /* and from which it counts for nothing. */

#define SEA_PROBE_RADIUS 110.0 /* Metres. */
#define BAY_SEA_SIDES 3        /* A bay has the sea in at most this many directions. */
#define EXPOSURE_PENALTY 0.08  /* For each further one. */

cr_site_scorer cr_site_scorer_begin(const cr_village_planner *planner)
{
    cr_site_scorer scorer = {.planner = planner};
    for (int i = 0; i < CR_SITE_DIRECTIONS; i++)
        scorer.directions[i] = cr_vec2_from_yaw(2 * CR_PI * i / (double)CR_SITE_DIRECTIONS);
    return scorer;
}

double cr_room_around(const cr_site_scorer *scorer, cr_vec2 at)
{
    const cr_village_planner *planner = scorer->planner;
    const size_t probes = CR_SITE_DIRECTIONS * CR_COUNT(room_radii);
    double room = 0;
    for (int i = 0; i < CR_SITE_DIRECTIONS; i++) {
        for (size_t ring = 0; ring < CR_COUNT(room_radii); ring++) {
            cr_vec2 probe = cr_vec2_step(at, scorer->directions[i], room_radii[ring]);
            if (!cr_planner_is_dry(planner, probe, ROOM_DRY_MARGIN))
                continue;
            double gentleness = 1 - cr_planner_grade(planner, probe) / planner->max_grade;
            room += cr_clamp(gentleness, 0, FULL_GENTLENESS);
        }
    }
    return room / ((double)probes * FULL_GENTLENESS);
}

static int count_sea_sides(const cr_site_scorer *scorer, cr_vec2 at)
{
    const cr_raster *raster = &scorer->planner->raster;
    int sides = 0;
    for (int i = 0; i < CR_SITE_DIRECTIONS && cr_raster_has_sea(raster); i++) {
        cr_vec2 probe = cr_vec2_step(at, scorer->directions[i], SEA_PROBE_RADIUS);
        sides += cr_planner_height(scorer->planner, probe) < raster->sea_level;
    }
    return sides;
}

/* From 0 to 1. */
static double water_nearness(const cr_village_planner *planner, cr_vec2 at, int sea_sides)
{
    const cr_raster *raster = &planner->raster;
    if (!raster->water_distance)
        return sea_sides > 0 ? 1 : 0;
    double distance = cr_map_at(raster->heightmap, raster->water_distance, at.x, at.z);
    return cr_smoothstep(FAR_WATER + planner->cell_size, NEAR_WATER + planner->cell_size, distance);
}

bool cr_score_site(const cr_site_scorer *scorer, cr_vec2 site, double *score)
{
    const cr_village_planner *planner = scorer->planner;
    cr_vec2 at = cr_raster_to_local(&planner->raster, site);
    if (!cr_planner_is_dry(planner, at, MIN_WATER_DISTANCE) ||
        cr_planner_grade(planner, at) > MAX_GRADE_SHARE * planner->max_grade)
        return false;
    int sea_sides = count_sea_sides(scorer, at);
    double room = cr_room_around(scorer, at);
    double water = WATER_WEIGHT * water_nearness(planner, at, sea_sides);
    double exposure = EXPOSURE_PENALTY * CR_MAX(sea_sides - BAY_SEA_SIDES, 0);
    *score = room + water - exposure;
    return true;
}
