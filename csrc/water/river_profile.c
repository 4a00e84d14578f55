/* Three passes, none of which raises the surface:
 *
 * 1. Downstream, a running minimum of the ground across the bed, less a freeboard, but no lower
 * than the base level, that of the water at the mouth.
 * 2. Upstream, a limit on the slope, so that a large river wears down its steps, such as the one
 *    over a beach, while a brook keeps its falls.
 * 3. A blur.
 *
 * An outflow keeps its lake's level as far as its sill, just clear of the shore. Below that, each
 * pass fades in, so that the lake is not drained. */
#include "water/river_profile.h"

#include "water/river_bed.h"
#include "water/river_smooth.h"

/* Metres from the surface up to the ground beside it. */
static const double min_freeboard = 0.4;
static const double freeboard_per_width = 0.04;

/* Steps are worn towards a slope of one such drop in a width, by no more than these depths. */
static const double graded_drop = 0.2; /* Metres. */
static const double incision_per_width = 0.3;
static const double max_incision = 4; /* Metres. */

enum { LEVEL_BLUR_PASSES = 6 };

/* In points: from the lake to the sill, and from there until each pass has its full effect. */
enum { SILL_POINTS = 4, FREEBOARD_FADE = 16, INCISION_FADE = 40, BLUR_FADE = 4 };

typedef struct profile_ends {
    double source_level; /* HUGE_VAL at a spring. */
    size_t sill;         /* The index of that point, and 0 at a spring. */
    double base_level;   /* -HUGE_VAL if it ends in no water. */
} profile_ends;

double cr_river_freeboard(double width)
{
    return min_freeboard + freeboard_per_width * width;
}

static profile_ends find_ends(const cr_raster *raster, const cr_features *features,
                              const cr_river *river)
{
    const craton_heightmap *ground = raster->heightmap;
    const cr_river_point *points = cr_river_points(river);
    const cr_river_point *mouth = &points[river->points.count - 1];
    profile_ends ends = {.source_level = HUGE_VAL, .base_level = -HUGE_VAL};
    if (river->end == CRATON_RIVER_ENDS_IN_RIVER)
        ends.base_level = mouth->level;
    else if (cr_ends_in_still_water(river->end))
        ends.base_level =
            (double)raster->water_level[cr_sample_at(ground, mouth->at.x, mouth->at.z)];
    if (river->out_of < 0)
        return ends;

    ends.source_level = (double)features->lakes[river->out_of].position[1];
    for (size_t i = 0; i < river->points.count; i++) {
        size_t sample = cr_sample_at(ground, points[i].at.x, points[i].at.z);
        if (cr_is_still(raster->water[sample]) &&
            (double)raster->water_level[sample] == ends.source_level)
            ends.sill = i + SILL_POINTS;
    }
    return ends;
}

static double fade_in(size_t sill, size_t length, size_t i)
{
    return sill ? cr_smoothstep((double)sill, (double)(sill + length), (double)i) : 1;
}

/* Of the middle and both edges of the bed. */
static double lowest_ground(const craton_heightmap *ground, const cr_river *river, size_t i)
{
    const cr_river_point *point = &cr_river_points(river)[i];
    double half = cr_bed_half_width(cr_longer_spacing(ground), point->width);
    cr_vec2 tangent = cr_river_tangent(river, i);
    cr_vec2 left_edge = cr_river_beside(point->at, tangent, -half);
    cr_vec2 right_edge = cr_river_beside(point->at, tangent, half);
    double left = cr_map_at(ground, cr_heights(ground), left_edge.x, left_edge.z);
    double right = cr_map_at(ground, cr_heights(ground), right_edge.x, right_edge.z);
    double middle = cr_map_at(ground, cr_heights(ground), point->at.x, point->at.z);
    return CR_MIN(CR_MIN(left, right), middle);
}

static void follow_ground(const craton_heightmap *ground, profile_ends ends, cr_river *river)
{
    cr_river_point *points = cr_river_points(river);
    double level = ends.source_level;
    for (size_t i = 0; i < river->points.count; i++) {
        double freeboard =
            cr_river_freeboard(points[i].width) * fade_in(ends.sill, FREEBOARD_FADE, i);
        double highest = lowest_ground(ground, river, i) - freeboard;
        level = i < ends.sill ? level : CR_MIN(level, highest);
        points[i].level = CR_MAX(level, ends.base_level);
    }
    if (isfinite(ends.base_level))
        points[river->points.count - 1].level = ends.base_level;
}

static void incise_steps(profile_ends ends, cr_river *river)
{
    cr_river_point *points = cr_river_points(river);
    for (size_t i = river->points.count - 1; i-- > ends.sill;) {
        double incision = CR_MIN(incision_per_width * points[i].width, max_incision);
        double deepest = points[i].level - incision * fade_in(ends.sill, INCISION_FADE, i);
        double graded = points[i + 1].level + river->step * graded_drop / points[i].width;
        points[i].level = cr_clamp(graded, deepest, points[i].level);
    }
}

static void smooth_levels(profile_ends ends, cr_river *river)
{
    cr_river_point *points = cr_river_points(river);
    for (size_t i = 0; i < river->points.count; i++)
        points[i].scratch = points[i].level;
    cr_blur_along_river(river, &cr_river_points(river)->level, LEVEL_BLUR_PASSES);

    double upstream = points[0].scratch;
    for (size_t i = 0; i < river->points.count; i++) {
        double unblurred = points[i].scratch;
        double lowered = CR_MIN(points[i].level, unblurred);
        double level = cr_lerp(unblurred, lowered, fade_in(ends.sill, BLUR_FADE, i));
        upstream = points[i].level = cr_clamp(level, ends.base_level, upstream);
    }
}

void cr_set_river_profile(const cr_raster *raster, const cr_features *features, cr_river *river)
{
    profile_ends ends = find_ends(raster, features, river);
    follow_ground(raster->heightmap, ends, river);
    incise_steps(ends, river);
    smooth_levels(ends, river);
}
