#include "roads/plan/drawn_line.h"

/* In metres. */
static const double least_side = 0.05;
static const double corner_cut = 6;     /* The most by which a curve misses its corner, */
static const double longest_curve = 90; /* and the farthest from that at which it starts. */

enum { CURVE_STEPS = 12, SMOOTHING_PASSES = 3 };

/* Narrows the shares of a segment, by Liang and Barsky's method. */
static void clip_axis(double from, double to, double low, double high, double shares[2])
{
    if (from == to) {
        shares[1] = from < low || from > high ? -1 : shares[1];
        return;
    }
    double a = (low - from) / (to - from);
    double b = (high - from) / (to - from);
    shares[0] = CR_MAX(shares[0], CR_MIN(a, b));
    shares[1] = CR_MIN(shares[1], CR_MAX(a, b));
}

static craton_status add_corner(cr_list *corners, cr_vec2 at, craton_error *error)
{
    const cr_vec2 *all = corners->items;
    if (corners->count > 0 && cr_vec2_distance(all[corners->count - 1], at) < least_side)
        return CRATON_OK;
    return cr_list_append(corners, &at, 1, error);
}

craton_status cr_clip_line(cr_polyline line, cr_rect area, cr_list *clipped, craton_error *error)
{
    for (size_t i = 0; i + 1 < line.count; i++) {
        cr_vec2 from = cr_polyline_point(line, i);
        cr_vec2 to = cr_polyline_point(line, i + 1);
        double shares[2] = {0, 1};
        clip_axis(from.x, to.x, area.west, area.east, shares);
        clip_axis(from.z, to.z, area.north, area.south, shares);
        for (int k = 0; k < 2 && shares[0] <= shares[1]; k++)
            CR_TRY(
                add_corner(clipped, cr_rect_clamp(area, cr_vec2_lerp(from, to, shares[k])), error));
    }
    return CRATON_OK;
}

/* A parabola from one side to the next. It takes at most half of each. */
static craton_status add_curve(cr_list *curve, cr_vec2 before, cr_vec2 corner, cr_vec2 after,
                               craton_error *error)
{
    cr_vec2 back = cr_vec2_direction(corner, before);
    cr_vec2 on = cr_vec2_direction(corner, after);
    double cut_per_metre = cr_norm(back.x + on.x, back.z + on.z) / 4;
    double reach = corner_cut / CR_MAX(cut_per_metre, corner_cut / longest_curve);
    cr_vec2 from = cr_vec2_step(corner, back, CR_MIN(reach, cr_vec2_distance(before, corner) / 2));
    cr_vec2 to = cr_vec2_step(corner, on, CR_MIN(reach, cr_vec2_distance(corner, after) / 2));
    for (int i = 0; i <= CURVE_STEPS; i++) {
        double t = i / (double)CURVE_STEPS;
        cr_vec2 at = cr_vec2_lerp(cr_vec2_lerp(from, corner, t), cr_vec2_lerp(corner, to, t), t);
        CR_TRY(add_corner(curve, at, error));
    }
    return CRATON_OK;
}

/* Smoothing takes out the tremor of a hand. */
static craton_status space_evenly(const cr_road_plan *plan, const cr_list *curve,
                                  cr_road_line *line)
{
    cr_polyline whole = CR_POLYLINE((const cr_vec2 *)curve->items, curve->count);
    double length = cr_polyline_length(whole);
    size_t steps = cr_plan_nodes_in(plan, length);
    cr_vec2 *even = cr_allocate(curve->context, steps + 1, sizeof *even, plan->error);
    cr_road_node *nodes = even ? cr_list_grow(&line->nodes, steps + 1, plan->error) : NULL;
    if (nodes) {
        cr_polyline_resample(whole, length, steps, 2, even);
        even[steps] = cr_polyline_point(whole, whole.count - 1);
        cr_polyline_smooth(&even->x, sizeof *even, steps + 1, CR_SMOOTH_BINOMIAL, SMOOTHING_PASSES);
        cr_polyline_smooth(&even->z, sizeof *even, steps + 1, CR_SMOOTH_BINOMIAL, SMOOTHING_PASSES);
        for (size_t i = 0; i <= steps; i++)
            nodes[i] = cr_road_node_at(even[i], 0);
    }
    cr_free(even);
    return nodes ? CRATON_OK : CRATON_ERROR_MEMORY;
}

craton_status cr_round_line(const cr_road_plan *plan, cr_polyline corners, cr_road_line *line)
{
    cr_list curve = CR_LIST(cr_plan_context(plan), cr_vec2);
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < corners.count && status == CRATON_OK; i++) {
        cr_vec2 corner = cr_polyline_point(corners, i);
        status = i == 0 || i + 1 == corners.count
                     ? add_corner(&curve, corner, plan->error)
                     : add_curve(&curve, cr_polyline_point(corners, i - 1), corner,
                                 cr_polyline_point(corners, i + 1), plan->error);
    }
    if (status == CRATON_OK && curve.count > 1)
        status = space_evenly(plan, &curve, line);
    cr_list_release(&curve);
    return status;
}

/* The directed Hausdorff distance, with an early break: a point that is no farther than the worst
 * so far needs no more search. That starts from the last point's neighbour, so it ends soon. */
void cr_measure_miss(const cr_vec2 *points, size_t count, const cr_vec2 *others, size_t other_count,
                     cr_miss *miss)
{
    size_t start = 0;
    for (size_t i = 0; i < count && other_count > 0; i++) {
        double least = DBL_MAX;
        size_t nearest = start;
        for (size_t n = 0; n < other_count && least > miss->metres; n++) {
            size_t k = (n % 2 ? start + (n + 1) / 2 : start + other_count - n / 2) % other_count;
            double distance = cr_vec2_distance(points[i], others[k]);
            nearest = distance < least ? k : nearest;
            least = CR_MIN(least, distance);
        }
        start = nearest;
        if (least > miss->metres)
            *miss = (cr_miss){least, points[i]};
    }
}
