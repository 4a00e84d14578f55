/* The profile is a finite world's. Where the ground leaves it off the level at either end, the
 * difference is spread along the reach, so that a joint has no step. */
#include "endless/water/levels.h"

#include "water/river_profile.h"

static const double easing_grade = 0.015; /* Which that adds, if the reach is long enough. */
static const double longest_easing = 240; /* Metres. */

enum { STEP_POINTS = 6 }; /* The profile's blur spreads a step over these. */

static double easing_points(const cr_river *river, double height)
{
    double points =
        CR_MIN(height / easing_grade, longest_easing) / river->step + (double)STEP_POINTS;
    return CR_MIN(points, (double)(river->points.count - 1));
}

static void ease_to_end(cr_river *river)
{
    cr_river_point *points = cr_river_points(river);
    size_t last = river->points.count - 1;
    if (last < 2 * (size_t)STEP_POINTS)
        return;
    double brink = points[last - STEP_POINTS].level;
    double usual_fall = points[last - 2 * (size_t)STEP_POINTS].level - brink;
    double step = CR_MAX(brink - points[last].level - usual_fall, 0);
    double length = easing_points(river, step);
    for (size_t i = 0; i < last; i++)
        points[i].level -= step * cr_smoothstep(length, 0, (double)(last - i));
}

static void ease_from_start(cr_river *river, double first)
{
    cr_river_point *points = cr_river_points(river);
    double step = CR_MAX(first - points[0].level, 0);
    double length = easing_points(river, step);
    for (size_t i = 1; i < river->points.count; i++)
        points[i].level += step * cr_smoothstep(length, 0, (double)i);
    points[0].level = first;
}

void cr_set_reach_levels(const cr_raster *raster, const cr_lake *out_of, double first, double last,
                         cr_river *river)
{
    cr_river_point *points = cr_river_points(river);
    size_t count = river->points.count;
    craton_lake lake = {.position = {0, out_of ? (float)out_of->level : 0, 0}};
    cr_river view = *river;
    view.end = CRATON_RIVER_ENDS_IN_RIVER;
    view.out_of = out_of ? 0 : -1;
    points[count - 1].level = last;
    cr_set_river_profile(raster, &(cr_features){.lakes = &lake, .lake_count = 1}, &view);
    ease_to_end(river);
    if (first < HUGE_VAL)
        ease_from_start(river, first);
    for (size_t i = 0; i < count; i++)
        points[i].level = CR_MAX(CR_MIN(points[i].level, points[i - (i > 0)].level), last);
    points[count - 1].level = last;
}
