/* An island is seen from its low side, with all of it in frame. Land that runs off the map is seen
 * from among its hills, which hide its cut sides: a grid of eyes is tried in several directions,
 * each by marching a fan of rays over the ground, and the best skyline wins. Angles are radians. */
#include "world/camera/air.h"

enum { LAND_SAMPLES = 65, EYES_ACROSS = 11, FAN_RAYS = 9, RAY_STEPS = 40 };

static const double air_fov = 0.72;

static const struct {
    cr_azimuths azimuths;
    double fov_share;  /* How much of the frame the land fills. */
    double elevation;  /* Of the eye, from the land. */
    double pitch;      /* Down. Less than the elevation, to show some sky. */
    double over_peaks; /* The eye's least height over them, as a share of half the map. */
} island = {.azimuths = {2.3, 5.0, 12},
            .fov_share = 0.93,
            .elevation = 0.4,
            .pitch = 0.3,
            .over_peaks = 0.04};

static const struct {
    cr_azimuths azimuths;
    double pitch;
    double eye_spread;   /* How far from the middle the eyes go, */
    double least_relief; /* and the least relief that is assumed, as shares of half the map. */
    double first_range;  /* Where the rays start, */
    double eye_height;   /* and the eye's height, as shares of the relief. */
    double over_trees;   /* The eye's least height, in metres. */
} country = {.azimuths = {2.3, 5.6, 10},
             .pitch = 0.13,
             .eye_spread = 0.85,
             .least_relief = 0.004,
             .first_range = 0.6,
             .eye_height = 0.45,
             .over_trees = 40};

static const struct {
    cr_azimuths azimuths;
    double pitch;
    double over_trees; /* The eye's height, in metres. */
} summit = {.azimuths = {1.6, 6.3, 16}, .pitch = 0.16, .over_trees = 24};

/* A skyline loses for dipping below the horizon, and gains for rising up to a slope above it. */
static const double dip_weight = 8;
static const double peak_weight = 5;
static const double enough_peak_slope = 0.08;
/* It gains too for sea in front of it, up to this share of the steps. */
static const double sea_weight = 3;
static const double enough_sea = 0.2;
/* It loses for each ray whose first steps meet ground in the frame, which is a wall in its face. */
static const double blocked_weight = 0.6;
enum { NEAR_STEPS = 3 };

/* Of the ground, or of the sea over it. */
static double surface_at(const craton_world *world, cr_point at)
{
    return CR_MAX(cr_world_height_at(world, at.x, at.z), world->sea_level);
}

/* High where ridge stands behind ridge, and the skyline hides the map's edge. */
static double score_skyline(const cr_view *view, cr_point eye, double side,
                            const double ranges[RAY_STEPS])
{
    cr_point corner = cr_view_half_extent(view->world);
    double spread = cr_view_half_angle(view, air_fov);
    double frame_foot = -cr_view_tan_half(air_fov + 2 * country.pitch);
    double lowest = DBL_MAX;
    double highest = -DBL_MAX;
    uint32_t rises = 0;
    uint32_t wet = 0;
    uint32_t blocked = 0;
    for (size_t ray = 0; ray < FAN_RAYS; ray++) {
        cr_point way = cr_view_looking_from(side + cr_view_step(-spread, spread, ray, FAN_RAYS), 0);
        double skyline = -DBL_MAX;
        for (size_t step = 0; step < RAY_STEPS; step++) {
            cr_point at = cr_view_advance(eye, way, ranges[step]);
            double slope = -1;
            if (fabs(at.x) <= corner.x && fabs(at.z) <= corner.z) {
                double surface = surface_at(view->world, at);
                slope = (surface - at.y) / ranges[step];
                wet += surface <= view->world->sea_level && slope > CR_MAX(skyline, frame_foot);
            }
            blocked += step < NEAR_STEPS && slope > frame_foot;
            rises += step > 0 && slope > skyline;
            skyline = CR_MAX(skyline, slope);
        }
        lowest = CR_MIN(lowest, skyline);
        highest = CR_MAX(highest, skyline);
    }
    double depth = (double)rises / (double)(FAN_RAYS * (RAY_STEPS - 1));
    double sea = (double)wet / (double)(FAN_RAYS * RAY_STEPS);
    double wall = (double)blocked / (double)(FAN_RAYS * NEAR_STEPS);
    return depth - blocked_weight * wall + sea_weight * CR_MIN(sea, enough_sea) +
           dip_weight * CR_MIN(lowest, 0) + peak_weight * CR_MIN(highest, enough_peak_slope);
}

static void space_ranges(double nearest, double farthest, double ranges[RAY_STEPS])
{
    double growth = craton_log(farthest / nearest);
    for (size_t step = 0; step < RAY_STEPS; step++)
        ranges[step] = nearest * craton_exp(cr_view_step(0, growth, step, RAY_STEPS));
}

craton_camera cr_summit_camera(const cr_view *view)
{
    const craton_heightmap *ground = view->world->heightmap;
    size_t top = 0;
    for (size_t i = 1; i < cr_heightmap_count(ground); i++)
        top = cr_heights(ground)[i] > cr_heights(ground)[top] ? i : top;
    size_t row = top / ground->width;
    cr_point eye = {cr_x_of(ground, (double)(top % ground->width)), 0,
                    cr_z_of(ground, (double)row)};
    eye.y = surface_at(view->world, eye) + summit.over_trees;

    cr_point corner = cr_view_half_extent(view->world);
    double ranges[RAY_STEPS];
    space_ranges(summit.over_trees, 2 * CR_MAX(CR_MAX(corner.x, corner.z), summit.over_trees),
                 ranges);
    cr_azimuths tried = cr_view_azimuths(view, summit.azimuths);
    double best = tried.first;
    double best_score = -DBL_MAX;
    for (size_t side = 0; side < tried.count; side++) {
        double score = score_skyline(view, eye, cr_azimuth_at(tried, side), ranges);
        best = score > best_score ? cr_azimuth_at(tried, side) : best;
        best_score = CR_MAX(score, best_score);
    }
    return cr_view_look(eye, cr_view_looking_from(best, summit.pitch), air_fov);
}

/* From among the hills, where they fill the view. */
static craton_camera over_country(const cr_view *view, const cr_point *land, size_t count)
{
    cr_point corner = cr_view_half_extent(view->world);
    double half = CR_MAX(corner.x, corner.z);
    double relief = cr_farthest_along(land, count, CR_UP) +
                    cr_farthest_along(land, count, (cr_point){0, -1, 0});
    relief = CR_MAX(relief, country.least_relief * half);
    double ranges[RAY_STEPS];
    space_ranges(country.first_range * relief, CR_MAX(2 * half, relief), ranges);

    cr_azimuths tried = cr_view_azimuths(view, country.azimuths);
    craton_camera best = {0};
    double best_score = -DBL_MAX;
    for (size_t i = 0; i < (size_t)EYES_ACROSS * EYES_ACROSS; i++) {
        double x =
            cr_view_step(-country.eye_spread, country.eye_spread, i % EYES_ACROSS, EYES_ACROSS) *
            corner.x;
        double z =
            cr_view_step(-country.eye_spread, country.eye_spread, i / EYES_ACROSS, EYES_ACROSS) *
            corner.z;
        cr_point eye = {x, 0, z};
        eye.y =
            surface_at(view->world, eye) + CR_MAX(country.eye_height * relief, country.over_trees);
        for (size_t side = 0; side < tried.count; side++) {
            double score = score_skyline(view, eye, cr_azimuth_at(tried, side), ranges);
            if (score > best_score) {
                best_score = score;
                best = cr_view_look(
                    eye, cr_view_looking_from(cr_azimuth_at(tried, side), country.pitch), air_fov);
            }
        }
    }
    return best;
}

/* From there the hills hide nothing. */
static double low_side(cr_azimuths tried, const cr_point *land, size_t count)
{
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += land[i].y / (double)count;
    cr_point uphill = {0, 0, 0};
    for (size_t i = 0; i < count; i++)
        uphill = cr_view_advance(uphill, land[i], land[i].y - mean);
    double best = tried.first;
    for (size_t side = 1; side < tried.count; side++)
        if (cr_point_dot(cr_view_direction(cr_azimuth_at(tried, side), 0), uphill) <
            cr_point_dot(cr_view_direction(best, 0), uphill))
            best = cr_azimuth_at(tried, side);
    return best;
}

static craton_camera over_island(const cr_view *view, const cr_point *land, size_t count)
{
    double side = low_side(cr_view_azimuths(view, island.azimuths), land, count);
    cr_point eye = cr_view_fit(view, land, count, cr_view_looking_from(side, island.elevation),
                               island.fov_share * air_fov);
    cr_point corner = cr_view_half_extent(view->world);
    double lowest =
        cr_farthest_along(land, count, CR_UP) + island.over_peaks * CR_MAX(corner.x, corner.z);
    eye.y = CR_MAX(eye.y, lowest);
    return cr_view_look(eye, cr_view_looking_from(side, island.pitch), air_fov);
}

/* With more of the map's border on land, a view from the sea would show mostly its cut sides. */
static const double most_dry_border = 0.25;

static bool is_island(const cr_view *view)
{
    cr_point corner = cr_view_half_extent(view->world);
    size_t dry = 0;
    for (size_t i = 0; i < LAND_SAMPLES; i++) {
        double along = cr_view_step(-1, 1, i, LAND_SAMPLES);
        for (int side = -1; side <= 1; side += 2) {
            double level = view->world->sea_level;
            dry += cr_world_height_at(view->world, along * corner.x, side * corner.z) > level;
            dry += cr_world_height_at(view->world, side * corner.x, along * corner.z) > level;
        }
    }
    return (double)dry <= most_dry_border * (double)(4 * LAND_SAMPLES);
}

craton_status cr_air_camera(cr_view *view, craton_camera *camera)
{
    size_t count = 0;
    const cr_point *land = cr_view_sample_land(view, LAND_SAMPLES, &count);
    if (!land)
        return CRATON_ERROR_MEMORY;
    *camera = is_island(view) ? over_island(view, land, count) : over_country(view, land, count);
    return CRATON_OK;
}
