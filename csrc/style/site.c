/* Hollows and valleys come from the topographic position index at two scales: how far the ground
 * lies below a blurred copy of itself. Distances come from a distance transform. */
#include "style/site.h"

#include "heightmap/blur.h"
#include "raster/distance_transform.h"

/* Of the blurs, in metres at a pattern scale of 1. */
static const double near_reach = 20, far_reach = 120, drainage_reach = 9;
/* The square metres of catchment at which drainage is a half. */
static const double half_drainage_area = 12000;

double cr_site_margin(const cr_site *site)
{
    /* The widest blur runs twice, and each time reads one sample past its reach. */
    return 2 * (far_reach * site->pattern_scale + cr_longer_spacing(site->raster.heightmap));
}

static craton_status blur(const cr_site *site, const float *from, double reach, float *to,
                          craton_error *error)
{
    const craton_heightmap *ground = site->raster.heightmap;
    float *spare =
        cr_allocate(site->work->context, cr_heightmap_count(ground), sizeof *spare, error);
    if (!spare)
        return CRATON_ERROR_MEMORY;
    double metres = reach * site->pattern_scale;
    cr_average_map((cr_grid){from, ground->width, ground->height}, metres / ground->spacing_x,
                   metres / ground->spacing_z, spare, to);
    cr_free(spare);
    return CRATON_OK;
}

static craton_status find_drainage(const cr_site *site, float *map, craton_error *error)
{
    const float *flow = site->raster.flow;
    float half_area = (float)(half_drainage_area * site->pattern_scale * site->pattern_scale);
    for (size_t i = 0; i < cr_heightmap_count(site->raster.heightmap); i++)
        map[i] = flow ? flow[i] / (flow[i] + half_area) : 0;
    return flow ? blur(site, map, drainage_reach, map, error) : CRATON_OK;
}

static void finish_to_features(const cr_site *site, cr_distance_transform *work, float *map)
{
    cr_distance_finish(work, (float)CR_SITE_FAR, map);
    for (size_t i = 0; site->feature_reach > 0 && i < cr_heightmap_count(work->ground); i++)
        map[i] = (float)cr_within_feature_reach(site, (double)map[i]);
}

static craton_status find_roads(const cr_site *site, float *map, craton_error *error)
{
    cr_distance_transform work = {.ground = site->raster.heightmap};
    CR_TRY(cr_distance_begin(&work, error));
    cr_distance_seed_path(&work, site->features.road_points, site->features.road_point_count);
    finish_to_features(site, &work, map);
    return CRATON_OK;
}

static craton_status find_washes(const cr_site *site, float *map, craton_error *error)
{
    const cr_features *features = &site->features;
    cr_distance_transform work = {.ground = site->raster.heightmap};
    CR_TRY(cr_distance_begin(&work, error));
    for (size_t i = 0; i < features->wash_count; i++)
        cr_distance_seed_path(&work, features->wash_points + features->washes[i].first_point,
                              features->washes[i].point_count);
    finish_to_features(site, &work, map);
    return CRATON_OK;
}

static bool is_sea(const cr_raster *raster, size_t sample)
{
    return raster->water ? raster->water[sample] == CRATON_WATER_SEA
                         : cr_is_below_sea(raster, sample);
}

/* The raster's own distances are finer, where the nearest water is of the same kind. */
static void refine_shores(const cr_raster *raster, bool wants_sea, float *map)
{
    float slack = (float)(2 * cr_longer_spacing(raster->heightmap));
    for (size_t i = 0; i < cr_heightmap_count(raster->heightmap); i++) {
        bool is_by_sea =
            fabs((double)raster->water_level[i] - raster->sea_level) < CR_SEA_LEVEL_TOLERANCE;
        if (is_by_sea == wants_sea && map[i] - raster->water_distance[i] < slack)
            map[i] = CR_MIN(map[i], raster->water_distance[i]);
    }
}

static craton_status find_water(const cr_site *site, bool wants_sea, float *map,
                                craton_error *error)
{
    const cr_raster *raster = &site->raster;
    const cr_features *features = &site->features;
    cr_distance_transform work = {.ground = raster->heightmap};
    CR_TRY(cr_distance_begin(&work, error));
    for (size_t i = 0; i < cr_heightmap_count(raster->heightmap); i++)
        if (cr_is_wet(raster, i) && is_sea(raster, i) == wants_sea)
            work.offsets[i] = (cr_offset){0, 0};
    for (size_t i = 0; !wants_sea && i < features->river_count; i++)
        cr_distance_seed_path(&work, features->river_points + features->rivers[i].first_point,
                              features->rivers[i].point_count);
    cr_distance_finish(&work, (float)CR_SITE_FAR, map);
    if (raster->water_level && raster->water_distance)
        refine_shores(raster, wants_sea, map);
    return CRATON_OK;
}

static craton_status fill_map(const cr_site *site, cr_measure measure, float *map,
                              craton_error *error)
{
    const float *heights = cr_heights(site->raster.heightmap);
    switch (measure) {
    case CR_MEASURE_NEAR_MEAN:
        return blur(site, heights, near_reach, map, error);
    case CR_MEASURE_FAR_MEAN:
        return blur(site, heights, far_reach, map, error);
    case CR_MEASURE_DRAINAGE:
        return find_drainage(site, map, error);
    case CR_MEASURE_TO_ROAD:
        return find_roads(site, map, error);
    case CR_MEASURE_TO_WASH:
        return find_washes(site, map, error);
    default:
        return find_water(site, measure == CR_MEASURE_TO_SEA, map, error);
    }
}

craton_status cr_site_prepare(cr_site *site, cr_measure measure, craton_error *error)
{
    if (measure >= CR_SITE_MAP_COUNT || site->maps[measure])
        return CRATON_OK;
    float *map = cr_scratch_allocate(site->work, cr_heightmap_count(site->raster.heightmap),
                                     sizeof *map, error);
    if (!map)
        return CRATON_ERROR_MEMORY;
    CR_TRY(fill_map(site, measure, map, error));
    site->maps[measure] = map;
    return CRATON_OK;
}
