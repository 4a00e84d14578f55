#include "settlement/shore.h"

#define OFFSHORE 25.0 /* Metres past the nearest water, at which a ring is probed. */

/* Metres from the water to a harbour's square. */
static const double quay_widths[CR_QUAY_WIDTHS] = {9, 17, 28};

enum { PROBES = 16, MIN_WET_PROBES = 4, MAX_WET_PROBES = 10, HARBOUR_RINGS = 5 };

bool cr_is_open_water(const cr_village_planner *planner, cr_vec2 at)
{
    return cr_rect_contains(planner->bounds, at) &&
           cr_planner_height(planner, at) < cr_still_water_at(&planner->raster, at.x, at.z);
}

bool cr_is_near_open_water(const cr_village_planner *planner, cr_vec2 at)
{
    if (!planner->raster.water_distance ||
        cr_planner_water_distance(planner, at) > OFFSHORE * (double)HARBOUR_RINGS)
        return false;
    for (int i = 0; i < PROBES; i++) {
        cr_vec2 out = cr_vec2_from_yaw(2 * CR_PI * i / (double)PROBES);
        for (int ring = 1; ring <= HARBOUR_RINGS; ring++)
            if (cr_is_open_water(planner, cr_vec2_step(at, out, OFFSHORE * ring)))
                return true;
    }
    return false;
}

bool cr_find_seaward(const cr_village_planner *planner, cr_vec2 at, cr_vec2 *direction)
{
    if (!planner->raster.water_distance)
        return false;
    double distance = cr_planner_water_distance(planner, at);
    if (distance > CR_SHORE_REACH)
        return false;
    cr_vec2 sum = {0, 0};
    int wet = 0;
    for (int i = 0; i < PROBES; i++) {
        cr_vec2 out = cr_vec2_from_yaw(2 * CR_PI * i / (double)PROBES);
        if (cr_is_open_water(planner, cr_vec2_step(at, out, distance + OFFSHORE))) {
            sum = cr_vec2_step(sum, out, 1);
            wet++;
        }
    }
    *direction = cr_vec2_unit(sum, (cr_vec2){0, 1});
    return wet >= MIN_WET_PROBES && wet <= MAX_WET_PROBES &&
           cr_is_open_water(planner, cr_vec2_step(at, *direction, distance + OFFSHORE));
}

cr_vec2 cr_quay_site(const cr_village_planner *planner, cr_vec2 at, cr_vec2 seaward,
                     double square_radius, size_t width)
{
    double room = cr_planner_water_distance(planner, at) - square_radius;
    return cr_vec2_step(at, seaward, room - quay_widths[width]);
}
