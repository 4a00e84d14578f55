/* The line strays by dynamic programming over sideways offsets, one step at a time. An offset costs
 * its distance from a curve of noise, and its height above the straight slope across the line. So
 * it settles in a valley that lies near, and wanders where there is none. */
#include "water/drawn/line.h"

#include "core/map.h"
#include "field/patch_noise.h"

/* The automatic wander is a share of the length, within two limits. */
static const double wander_share = 0.05;
static const double min_wander_cells = 1.5, max_wander_cells = 3, max_wander = 40;

static const double max_length_sides = 64; /* Of the raster. A longer run is cut short. */

enum { SIDE_OFFSETS = 8, OFFSETS = 2 * SIDE_OFFSETS + 1 };
static const double steps_per_wander = 6;
static const double bend_wanders = 3.5; /* The size of the noise. */
static const double valley_pull = 2.5;
static const double turn_cost = 0.02;
enum { CORNER_PASSES = 10, OFFSET_PASSES = 5 };

static const double neck_cells = 3;
static const double min_loop_necks = 5;

/* Narrows [*from, *to] to where `start + t * run` lies within `half` of 0. */
static void clip_axis(double start, double run, double half, double *from, double *to)
{
    if (run == 0) {
        *to = fabs(start) > half ? -1 : *to;
        return;
    }
    double a = (-half - start) / run;
    double b = (half - start) / run;
    *from = CR_MAX(*from, CR_MIN(a, b));
    *to = CR_MIN(*to, CR_MAX(a, b));
}

/* To equal steps of at most `step`. */
static craton_status resample(cr_list *run, double step, craton_error *error)
{
    if (run->count < 2)
        return CRATON_OK;
    cr_polyline line = {run->items, sizeof(cr_vec2), run->count};
    double length = cr_polyline_length(line);
    size_t steps = (size_t)(length / step) + 1;
    cr_list even = CR_LIST(run->context, cr_vec2);
    cr_vec2 *points = cr_list_grow(&even, steps + 1, error);
    if (!points)
        return CRATON_ERROR_MEMORY;
    cr_polyline_resample(line, length, steps, 2, points);
    points[steps] = cr_polyline_point(line, line.count - 1);
    cr_list_release(run);
    *run = even;
    return CRATON_OK;
}

craton_status cr_next_river_run(const cr_raster *raster, cr_polyline line, size_t *next,
                                cr_list *run, craton_error *error)
{
    cr_rect bounds = cr_raster_bounds(raster);
    double left = max_length_sides * CR_MAX(cr_rect_width(bounds), cr_rect_depth(bounds));
    run->count = 0;
    while (*next + 1 < line.count) {
        cr_vec2 a = cr_raster_to_local(raster, cr_polyline_point(line, *next));
        cr_vec2 b = cr_raster_to_local(raster, cr_polyline_point(line, ++*next));
        double from = 0;
        double to = 1;
        clip_axis(a.x, b.x - a.x, bounds.east, &from, &to);
        clip_axis(a.z, b.z - a.z, bounds.south, &from, &to);
        if (from > to && run->count == 0)
            continue;
        if (from > to)
            break;
        cr_vec2 ends[2] = {cr_rect_clamp(bounds, cr_vec2_lerp(a, b, from)),
                           cr_rect_clamp(bounds, cr_vec2_lerp(a, b, to))};
        bool is_first = run->count == 0;
        CR_TRY(cr_list_append(run, ends + !is_first, 1 + (size_t)is_first, error));
        left -= cr_vec2_distance(ends[0], ends[1]);
        if (left < 0)
            *next = line.count;
        if (to < 1)
            break;
    }
    return resample(run, cr_longer_spacing(raster->heightmap), error);
}

double cr_river_wander(const cr_drawn_river *river, double cell)
{
    if (river->wander != CRATON_AUTO)
        return river->wander;
    return cr_clamp(wander_share * cr_polyline_length(river->line), min_wander_cells * cell,
                    CR_MAX(max_wander, max_wander_cells * cell));
}

double cr_river_meander_share(const cr_drawn_river *river, double cell)
{
    return CR_MIN(cr_river_wander(river, cell) / (min_wander_cells * cell), 1);
}

static uint64_t square_of(double metres, double side)
{
    return (uint64_t)(int64_t)floor(metres / side);
}

/* The first of `count` points that lies within a neck of `at` and well before it, or `count`.
 * `firsts` has the first point in each square of that side, or one that has since been cut. */
static size_t loop_start(const cr_map *firsts, const cr_vec2 *points, size_t count, cr_vec2 at,
                         double neck, size_t min_loop)
{
    size_t start = count;
    for (uint64_t i = 0; i < 9; i++) {
        size_t found = cr_map_find(firsts, square_of(at.x, neck) + i % 3 - 1,
                                   square_of(at.z, neck) + i / 3 - 1);
        if (found < start && found + min_loop < count &&
            cr_vec2_distance(points[found], at) < 1.5 * neck)
            start = found;
    }
    return start;
}

static craton_status cut_loops(cr_list *run, double neck, double step, craton_error *error)
{
    cr_map firsts = {.context = run->context};
    CR_TRY(cr_map_reserve(&firsts, run->count, error));
    cr_vec2 *points = run->items;
    size_t min_loop = (size_t)CR_MIN(min_loop_necks * neck / step, (double)run->count);
    size_t kept = 0;
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < run->count && status == CRATON_OK; i++) {
        cr_vec2 at = points[i];
        size_t start = loop_start(&firsts, points, kept, at, neck, min_loop);
        /* A line that ends on itself, as a ring does, stops short instead. */
        if (start < kept && run->count - i < min_loop)
            break;
        kept = CR_MIN(start + 1, kept);
        size_t first = cr_map_find(&firsts, square_of(at.x, neck), square_of(at.z, neck));
        if (first >= kept || cr_vec2_distance(points[first], at) > 1.5 * neck)
            status = cr_map_put(&firsts, square_of(at.x, neck), square_of(at.z, neck),
                                (uint32_t)kept, error);
        points[kept++] = at;
    }
    run->count = kept;
    cr_map_release(&firsts);
    return status;
}

static void smooth(cr_list *run, int passes)
{
    cr_vec2 *points = run->items;
    cr_polyline_smooth(&points->x, sizeof *points, run->count, CR_SMOOTH_BINOMIAL, passes);
    cr_polyline_smooth(&points->z, sizeof *points, run->count, CR_SMOOTH_BINOMIAL, passes);
}

/* From -1 to 1. */
static double share_of(size_t offset)
{
    return (double)offset / (double)SIDE_OFFSETS - 1;
}

static void cost_offsets(const cr_drawn_ground *ground, cr_vec2 at, cr_vec2 side, double wander,
                         double costs[OFFSETS])
{
    const craton_heightmap *map = ground->raster.heightmap;
    cr_vec2 world = cr_raster_to_world(&ground->raster, at);
    uint64_t seed = cr_seed_for(ground->seed, "wander");
    cr_vec2 noise = {cr_patches(seed, world.x, world.z, bend_wanders * wander, 2),
                     cr_patches(seed + 1, world.x, world.z, bend_wanders * wander, 2)};
    double wanted = 1.7 * cr_vec2_dot(noise, side);
    for (size_t k = 0; k < OFFSETS; k++) {
        cr_vec2 probe = cr_vec2_step(at, side, wander * share_of(k));
        costs[k] = cr_map_at(map, ground->filled, probe.x, probe.z);
    }
    double left = costs[0];
    double right = costs[OFFSETS - 1];
    double relief = 0;
    for (size_t k = 0; k < OFFSETS; k++) {
        costs[k] -= cr_lerp(left, right, (share_of(k) + 1) / 2);
        relief = CR_MAX(relief, fabs(costs[k]));
    }
    for (size_t k = 0; k < OFFSETS; k++) {
        double off = share_of(k) - wanted;
        costs[k] = off * off + valley_pull * costs[k] / (relief + wander / 40);
    }
}

typedef struct choice {
    cr_vec2 side;
    uint8_t before[OFFSETS]; /* The best offset of the point before, for each of this one's. */
} choice;

/* Takes `totals`, the least cost of reaching each offset, on by one point. */
static void relax(double totals[OFFSETS], const double costs[OFFSETS], choice *made)
{
    double next[OFFSETS];
    for (size_t k = 0; k < OFFSETS; k++) {
        next[k] = totals[k];
        made->before[k] = (uint8_t)k;
        for (size_t j = k - (k > 0); j <= k + 1 && j < OFFSETS; j++) {
            if (totals[j] + turn_cost < next[k]) {
                next[k] = totals[j] + turn_cost;
                made->before[k] = (uint8_t)j;
            }
        }
    }
    for (size_t k = 0; k < OFFSETS; k++)
        totals[k] = next[k] + costs[k];
}

static craton_status stray(const cr_drawn_ground *ground, double wander, cr_list *run,
                           craton_error *error)
{
    choice *choices = cr_allocate(run->context, run->count, sizeof *choices, error);
    if (!choices)
        return CRATON_ERROR_MEMORY;
    cr_vec2 *points = run->items;
    double totals[OFFSETS];
    for (size_t k = 0; k < OFFSETS; k++)
        totals[k] = k == SIDE_OFFSETS ? 0 : HUGE_VAL;
    for (size_t i = 1; i < run->count; i++) {
        double costs[OFFSETS];
        choices[i].side =
            cr_vec2_perpendicular(cr_polyline_tangent(CR_POLYLINE(points, run->count), i));
        cost_offsets(ground, points[i], choices[i].side, wander, costs);
        relax(totals, costs, &choices[i]);
    }
    cr_rect bounds = cr_raster_bounds(&ground->raster);
    for (size_t i = run->count - 1, k = SIDE_OFFSETS; i > 0; k = choices[i--].before[k])
        points[i] =
            cr_rect_clamp(bounds, cr_vec2_step(points[i], choices[i].side, wander * share_of(k)));
    cr_free(choices);
    return CRATON_OK;
}

craton_status cr_settle_river_run(const cr_drawn_ground *ground, const cr_drawn_river *river,
                                  cr_list *run, craton_error *error)
{
    double cell = cr_longer_spacing(ground->raster.heightmap);
    double wander = cr_river_wander(river, cell);
    double neck = cr_course_width(river->width) + neck_cells * cell;
    CR_TRY(cut_loops(run, neck, cell, error));
    CR_TRY(resample(run, CR_MAX(cell, wander / steps_per_wander), error));
    if (wander > 0 && run->count > 2) {
        smooth(run, CORNER_PASSES);
        CR_TRY(stray(ground, wander, run, error));
    }
    smooth(run, OFFSET_PASSES);
    CR_TRY(resample(run, cell, error));
    CR_TRY(cut_loops(run, neck, cell, error));
    return resample(run, cell, error);
}
