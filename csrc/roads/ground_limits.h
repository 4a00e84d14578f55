/* What roads may not do to the ground: dam a river, tilt a plot, or let water in. */
#ifndef CR_ROADS_GROUND_LIMITS_H
#define CR_ROADS_GROUND_LIMITS_H

#include "raster/raster.h"

/* Unlike `cr_is_wet`, it counts ground that is exactly at sea level. */
static inline bool cr_road_is_wet(const cr_raster *raster, size_t sample)
{
    if (raster->water)
        return raster->water[sample] != CRATON_WATER_NONE;
    return cr_raster_has_sea(raster) &&
           (double)cr_heights(raster->heightmap)[sample] <= raster->sea_level;
}

/* The least height at which a road stays dry, or the ground's own if that is lower. */
double cr_road_min_height(const cr_raster *raster, cr_vec2 at);

/* Whether there is brushed ground within `reach` that is too steep to lie on. It cannot be graded.
 */
bool cr_road_meets_kept_slope(const cr_raster *raster, cr_vec2 at, double reach, double max_grade);

/* Ground that roads are being built into. */
typedef struct cr_road_ground {
    cr_raster natural;       /* As it was before any road. */
    craton_heightmap *built; /* A copy of its heightmap, which is changed. */
} cr_road_ground;

/* Whether a sample is under water, a plot, a site or a brush, and so must keep its height. */
static inline bool cr_road_ground_is_fixed(const cr_road_ground *ground, size_t sample)
{
    const uint8_t *land_use = ground->natural.land_use;
    return (land_use && land_use[sample] == CRATON_LAND_USE_PLOT) ||
           cr_is_fixed(&ground->natural, sample,
                       CRATON_GROUND_KEPT_LEVEL | CRATON_GROUND_KEPT_CLEAR) ||
           cr_road_is_wet(&ground->natural, sample);
}

/* Raises a sample or lowers it, but not below `cr_road_min_height`. */
void cr_road_ground_move(const cr_road_ground *ground, size_t sample, double rise);

#endif
