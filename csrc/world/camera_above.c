/* Views from above: of an island, of open country and of a village. */
#include "world/camera.h"

enum { LAND_SAMPLES = 65, EYES_ACROSS = 11, FAN_RAYS = 9, RAY_STEPS = 40, OUTLINE_POINTS = 8 };

static const double air_fov = 0.72;
static const double village_fov = 0.7;

/* The azimuths to try: the caller's, or a range that never faces the sun. */
typedef struct sides {
    double first, last;
    size_t count;
} sides;

static sides sides_or(const cr_viewing *viewing, sides open)
{
    double given = viewing->options.azimuth;
    return given == CRATON_AUTO ? open : (sides){given, given, 1};
}

static double side_at(sides tried, size_t index)
{
    return index == 0 ? tried.first : cr_view_step(tried.first, tried.last, index, tried.count);
}

/* The way that an eye looks when it stands on that side. */
static cr_point looking_from(double azimuth, double elevation)
{
    return cr_point_scale(cr_view_towards(azimuth, elevation), -1);
}

static double farthest_along(const cr_point *points, size_t count, cr_point direction)
{
    double most = -DBL_MAX;
    for (size_t i = 0; i < count; i++)
        most = CR_MAX(most, cr_point_dot(points[i], direction));
    return most;
}

/* The nearest eye that has every point in its frame. */
static cr_point stand_back(const cr_viewing *viewing, const cr_point *points, size_t count,
                           cr_point forward, double fov)
{
    cr_point right = cr_point_unit(cr_point_cross(forward, CR_UP), (cr_point){1, 0, 0});
    const cr_point axes[] = {right, cr_point_cross(right, forward)};
    const double slopes[] = {cr_view_slope(fov) * viewing->options.aspect, cr_view_slope(fov)};
    cr_point eye = {0, 0, 0};
    double depth = DBL_MAX;
    for (size_t i = 0; i < 2; i++) {
        cr_point back = cr_point_scale(forward, -slopes[i]);
        double high = farthest_along(points, count, cr_point_add(back, axes[i]));
        double low = farthest_along(points, count, cr_point_sub(back, axes[i]));
        eye = cr_view_along(eye, axes[i], (high - low) / 2);
        depth = CR_MIN(depth, -(high + low) / 2 / slopes[i]);
    }
    return cr_view_along(eye, forward, depth);
}

/* High where ridge stands behind ridge, and the skyline hides the map's edge. */
static double score_skyline(const cr_viewing *viewing, cr_point eye, double side,
                            const double ranges[RAY_STEPS])
{
    cr_point corner = cr_view_corner(viewing->world);
    double spread = cr_view_half_width(viewing, air_fov);
    double lowest = DBL_MAX;
    double highest = -DBL_MAX;
    uint32_t rises = 0;
    for (size_t ray = 0; ray < FAN_RAYS; ray++) {
        cr_point way = looking_from(side + cr_view_step(-spread, spread, ray, FAN_RAYS), 0);
        double skyline = -DBL_MAX;
        for (size_t step = 0; step < RAY_STEPS; step++) {
            cr_point at = cr_view_along(eye, way, ranges[step]);
            double slope = -1;
            if (fabs(at.x) <= corner.x && fabs(at.z) <= corner.z)
                slope = (cr_world_height_at(viewing->world, at.x, at.z) - at.y) / ranges[step];
            rises += step > 0 && slope > skyline;
            skyline = CR_MAX(skyline, slope);
        }
        lowest = CR_MIN(lowest, skyline);
        highest = CR_MAX(highest, skyline);
    }
    double depth = (double)rises / (double)(FAN_RAYS * (RAY_STEPS - 1));
    return depth + 8 * CR_MIN(lowest, 0) + 5 * CR_MIN(highest, 0.08);
}

/* From among the hills, where they fill the view. */
static craton_camera over_country(const cr_viewing *viewing, const cr_point *land, size_t count)
{
    cr_point corner = cr_view_corner(viewing->world);
    double half = CR_MAX(corner.x, corner.z);
    double relief =
        farthest_along(land, count, CR_UP) + farthest_along(land, count, (cr_point){0, -1, 0});
    relief = CR_MAX(relief, 0.004 * half);
    double nearest = 0.6 * relief;
    double growth = craton_log(CR_MAX(2 * half, relief) / nearest);
    double ranges[RAY_STEPS];
    for (size_t step = 0; step < RAY_STEPS; step++)
        ranges[step] = nearest * craton_exp(cr_view_step(0, growth, step, RAY_STEPS));

    sides tried = sides_or(viewing, (sides){2.3, 5.6, 10});
    craton_camera best = {0};
    double best_score = -DBL_MAX;
    for (size_t i = 0; i < (size_t)EYES_ACROSS * EYES_ACROSS; i++) {
        double x = cr_view_step(-0.85, 0.85, i % EYES_ACROSS, EYES_ACROSS) * corner.x;
        double z = cr_view_step(-0.85, 0.85, i / EYES_ACROSS, EYES_ACROSS) * corner.z;
        cr_point eye = cr_view_on_ground(viewing->world, x, z);
        eye.y += CR_MAX(0.45 * relief, 40); /* Above any tree. */
        for (size_t side = 0; side < tried.count; side++) {
            double score = score_skyline(viewing, eye, side_at(tried, side), ranges);
            if (score > best_score) {
                best_score = score;
                best = cr_view_camera(eye, looking_from(side_at(tried, side), 0.13), air_fov);
            }
        }
    }
    return best;
}

/* From there the hills hide nothing. */
static double low_side(sides tried, const cr_point *land, size_t count)
{
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += land[i].y / (double)count;
    cr_point uphill = {0, 0, 0};
    for (size_t i = 0; i < count; i++)
        uphill = cr_view_along(uphill, land[i], land[i].y - mean);
    double best = tried.first;
    for (size_t side = 1; side < tried.count; side++)
        if (cr_point_dot(cr_view_towards(side_at(tried, side), 0), uphill) <
            cr_point_dot(cr_view_towards(best, 0), uphill))
            best = side_at(tried, side);
    return best;
}

static craton_camera over_island(const cr_viewing *viewing, const cr_point *land, size_t count)
{
    double side = low_side(sides_or(viewing, (sides){2.3, 5.0, 12}), land, count);
    cr_point eye = stand_back(viewing, land, count, looking_from(side, 0.4), 0.93 * air_fov);
    cr_point corner = cr_view_corner(viewing->world);
    double lowest = farthest_along(land, count, CR_UP) + 0.04 * CR_MAX(corner.x, corner.z);
    eye.y = CR_MAX(eye.y, lowest);
    return cr_view_camera(eye, looking_from(side, 0.3), air_fov);
}

/* With less, such as an inlet at the edge, a view from the sea would show mostly the map's cut
 * sides. */
static const double least_sea_share = 0.05;

craton_status cr_view_from_air(cr_viewing *viewing, craton_camera *camera)
{
    size_t count = 0;
    const cr_point *land = cr_view_land(viewing, LAND_SAMPLES, &count);
    if (!land)
        return CRATON_ERROR_MEMORY;
    size_t total = (size_t)LAND_SAMPLES * LAND_SAMPLES;
    size_t sea = total - count;
    for (size_t i = 0; i < count; i++)
        sea += land[i].y <= viewing->world->sea_level;
    bool shows_sea = (double)sea >= least_sea_share * (double)total;
    *camera = shows_sea ? over_island(viewing, land, count) : over_country(viewing, land, count);
    return CRATON_OK;
}

/* Metres between the ground and a line of sight, but for the quarter nearest to what is seen. */
typedef struct headroom {
    double least, mean;
} headroom;

static headroom headroom_between(const craton_world *world, cr_point seen, cr_point eye)
{
    enum { STEPS = 24, SKIPPED = 6 };
    headroom room = {DBL_MAX, 0};
    for (size_t step = SKIPPED; step < STEPS; step++) {
        cr_point at = cr_view_along(seen, cr_point_sub(eye, seen), cr_view_step(0, 1, step, STEPS));
        double above = at.y - cr_world_height_at(world, at.x, at.z);
        room.least = CR_MIN(room.least, above);
        room.mean += above / (double)(STEPS - SKIPPED);
    }
    return room;
}

/* The lowest view from one side that clears the hills, and its score. */
static double try_village_side(const cr_viewing *viewing, const cr_point *outline, cr_point middle,
                               double side, craton_camera *camera)
{
    static const double elevations[] = {0.5, 0.65, 0.9, 1.3};
    double score = 0;
    for (size_t i = 0; i < CR_COUNT(elevations); i++) {
        cr_point eye = stand_back(viewing, outline, viewing->plot_count * OUTLINE_POINTS,
                                  looking_from(side, elevations[i]), 0.95 * village_fov);
        headroom room = headroom_between(viewing->world, middle, eye);
        /* A long village fills the frame best from its side, where the eye can come nearest. */
        double away = cr_point_length(cr_point_sub(eye, middle));
        score = room.mean / away - 2 * elevations[i] - 0.3 * craton_log(away);
        *camera = cr_view_camera(eye, looking_from(side, elevations[i] - 0.04), village_fov);
        if (room.least > 10)
            break;
    }
    return score;
}

craton_status cr_view_over_village(cr_viewing *viewing, craton_camera *camera)
{
    cr_point *outline = cr_scratch_allocate(&viewing->work, viewing->plot_count,
                                            OUTLINE_POINTS * sizeof *outline, viewing->error);
    if (!outline)
        return CRATON_ERROR_MEMORY;
    cr_point middle = {0, 0, 0};
    for (size_t i = 0; i < viewing->plot_count; i++) {
        cr_point house = cr_point_load(viewing->plots[i].position);
        middle = cr_view_along(middle, house, 1 / (double)viewing->plot_count);
        for (size_t turn = 0; turn < OUTLINE_POINTS; turn++)
            outline[i * OUTLINE_POINTS + turn] =
                cr_view_along(house, cr_view_towards((double)turn * CR_PI / 4, 0.3), 14);
    }
    sides tried = sides_or(viewing, (sides){2.8, 5.6, 13});
    double best_score = 0;
    for (size_t side = 0; side < tried.count; side++) {
        craton_camera found;
        double score = try_village_side(viewing, outline, middle, side_at(tried, side), &found);
        if (side == 0 || score > best_score) {
            best_score = score;
            *camera = found;
        }
    }
    return CRATON_OK;
}
