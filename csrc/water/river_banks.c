/* Water runs fastest on the outside of a bend, where it cuts a steep bank, and drops a bar of
 * gravel on the inside. A straight reach has weaker bars on alternate sides, so the bend that
 * counts is the line's curvature plus noise. Both effects fade where the river is steep, and a bar
 * also where it would have to be dug out of a hillside. Widths follow noise along the river, and
 * narrow in rapids. */
#include "water/river_banks.h"

#include "field/patch_noise.h"
#include "water/river_bed.h"
#include "water/river_smooth.h"

/* Lengths are in reaches: a river's width plus this many cells, the least that a grid can show. */
static const double reach_cells = 1.5;
static const double pool_spacing = 2.6;
static const double bar_spacing = 3.5;
static const double full_bend_radius = 4.5; /* A tighter bend does no more. */
static const double end_fade = 3;

/* Widths in cells, between which a grid comes to show a river's banks. */
static const double least_cells = 0.5, full_cells = 1.3;

static const double alternate_bars = 0.9; /* Beside 1 for a full bend. */

/* Grades, between which a river turns into rapids. */
static const double gentle_grade = 0.03, steep_grade = 0.16;
static const double steep_wash_width = 0.45; /* A share of its width on the flat. */

/* Metres from the surface up to the land, between which a bar gives way. */
static const double low_land = 2, high_land = 5;

enum { BLUR_PASSES = 6 };
enum { POOL_NOISE, BAR_NOISE };

static double steepness_at(const cr_river *river, size_t i)
{
    const cr_river_point *points = cr_river_points(river);
    size_t before = i - CR_MIN(i, 2);
    size_t after = CR_MIN(i + 2, river->points.count - 1);
    double fall = points[before].level - points[after].level;
    return cr_smoothstep(gentle_grade, steep_grade,
                         fall / ((double)(after - before) * river->step));
}

/* Radians for each metre, and positive to the left. */
static double curvature_at(const cr_river *river, size_t i)
{
    const cr_river_point *point = &cr_river_points(river)[i];
    cr_vec2 left = cr_vec2_perpendicular(cr_river_direction(point - 1, point));
    return cr_vec2_dot(left, cr_river_direction(point, point + 1)) / river->step;
}

static double reach_of(const cr_river_point *point, double cell)
{
    return point->width + reach_cells * cell;
}

/* Leaves the share by which each width changes in its point's `scratch`. */
static void choose_bends_and_widths(const cr_river_style *style, uint64_t seed, double cell,
                                    cr_river *river)
{
    cr_river_point *points = cr_river_points(river);
    size_t last = river->points.count - 1;
    double along = 0; /* In reaches. */
    points[0].scratch = points[last].scratch = 0;
    for (size_t i = 1; i < last; i++) {
        double reach = reach_of(&points[i], cell);
        along += river->step / reach;
        double fade = cr_smoothstep(0, end_fade * reach, (double)CR_MIN(i, last - i) * river->step);
        double steepness = steepness_at(river, i);
        double pool = cr_patch_noise(seed + POOL_NOISE, along / pool_spacing, 0);
        double bar = cr_patch_noise(seed + BAR_NOISE, along / bar_spacing, 0);
        double bend = curvature_at(river, i) * full_bend_radius * reach + alternate_bars * bar;
        points[i].bend = cr_clamp(bend, -1, 1) * fade * (1 - steepness) *
                         cr_smoothstep(least_cells, full_cells, points[i].width / cell);
        points[i].scratch = fade * style->pools * cr_clamp(1.4 * pool - steepness, -1, 1);
        if (river->is_dry)
            points[i].scratch =
                (1 + points[i].scratch) * cr_lerp(1, steep_wash_width, steepness) - 1;
    }
}

static double bar_width_at(const cr_raster *raster, double cell, double bars, const cr_river *river,
                           size_t i)
{
    const craton_heightmap *ground = raster->heightmap;
    const cr_river_point *point = &cr_river_points(river)[i];
    double wanted = bars * fabs(point->bend) * (point->width + cell);
    double to_edge = cr_bed_half_width(cell, point->width) + wanted;
    cr_vec2 edge = cr_river_beside(point->at, cr_river_tangent(river, i),
                                   point->bend > 0 ? -to_edge : to_edge);
    double rise = cr_map_at(ground, cr_heights(ground), edge.x, edge.z) - point->level;
    return wanted * cr_smoothstep(high_land, low_land, rise);
}

void cr_shape_river_banks(const cr_raster *raster, double cell, const cr_river_style *style,
                          uint64_t seed, cr_river *river)
{
    cr_river_point *points = cr_river_points(river);
    choose_bends_and_widths(style, cr_seed_at(cr_seed_for(seed, "banks"), river->id), cell, river);
    cr_blur_along_river(river, &points->bend, BLUR_PASSES);
    cr_blur_along_river(river, &points->scratch, BLUR_PASSES / 2);
    for (size_t i = 0; i < river->points.count; i++) {
        points[i].width *= 1 + points[i].scratch;
        if (river->is_dry)
            continue;
        points[i].bar_width = bar_width_at(raster, cell, style->bars, river, i);
        points[i].cut = style->cut_banks * fabs(points[i].bend);
    }
    cr_blur_along_river(river, &points->bar_width, BLUR_PASSES / 2);
}
