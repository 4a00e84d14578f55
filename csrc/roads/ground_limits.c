#include "roads/ground_limits.h"

#include "roads/params.h"

#include <float.h>

static const double freeboard = 0.7; /* Metres from water up to a road. */

/* A lake or a river sets the least height this far from it: metres, and cells on top of those. */
static const double shore_metres = 6;
static const double shore_cells = 1.5;

double cr_road_min_height(const cr_raster *raster, cr_vec2 at)
{
    const craton_heightmap *map = raster->heightmap;
    size_t sample = cr_sample_at(map, at.x, at.z);
    double least = cr_raster_has_sea(raster) ? raster->sea_level + freeboard : -DBL_MAX;
    double shore = shore_metres + shore_cells * cr_longer_spacing(map);
    if (raster->water_distance && raster->water_level &&
        (double)raster->water_distance[sample] < shore)
        least = CR_MAX(least, (double)raster->water_level[sample] + freeboard);
    return CR_MIN(least, (double)cr_heights(map)[sample]);
}

static bool is_brushed(const cr_raster *raster, size_t sample)
{
    return cr_is_fixed(raster, sample, CRATON_GROUND_KEPT_LEVEL) &&
           !cr_is_fixed(raster, sample, CRATON_GROUND_KEPT_CLEAR);
}

static double kept_rise(const cr_raster *raster, size_t from, size_t to)
{
    const float *heights = cr_heights(raster->heightmap);
    return is_brushed(raster, to) ? (double)(heights[to] - heights[from]) : 0;
}

bool cr_road_meets_kept_slope(const cr_raster *raster, cr_vec2 at, double reach, double max_grade)
{
    const craton_heightmap *map = raster->heightmap;
    if (!raster->fixed_ground)
        return false;
    cr_samples_box box = cr_samples_near(map, at.x, at.z, reach);
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t column = box.left; column <= box.right; column++) {
            size_t i = row * map->width + column;
            size_t east = column < box.right ? i + 1 : i;
            size_t south = row < box.bottom ? i + map->width : i;
            if (is_brushed(raster, i) &&
                cr_norm(kept_rise(raster, i, east) / map->spacing_x,
                        kept_rise(raster, i, south) / map->spacing_z) > CR_DESIGN_GRADE * max_grade)
                return true;
        }
    }
    return false;
}

void cr_road_ground_move(const cr_road_ground *ground, size_t sample, double rise)
{
    float *height = &cr_heights(ground->built)[sample];
    double least = -DBL_MAX;
    if (rise < 0)
        least = cr_road_min_height(&ground->natural, cr_sample_position(ground->built, sample));
    *height = (float)CR_MAX((double)*height + rise, least);
}
