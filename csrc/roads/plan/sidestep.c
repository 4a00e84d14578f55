/* Dynamic programming over a ribbon along the line. At each station the road has an offset to one
 * side, and a drift: the change of that offset since the station before. Offsets, changes of drift
 * and metres on an obstacle all cost, so the cheapest path leaves the line only where it must, and
 * in a long curve. Its offsets are smoothed, and the nodes are moved along their normals. */
#include "roads/plan/sidestep.h"

#include "roads/plan/obstacles.h"

enum {
    MAX_OFFSET = 16,
    MAX_DRIFT = 4,
    MAX_BEND = 2,
    OFFSETS = 2 * MAX_OFFSET + 1,
    DRIFTS = 2 * MAX_DRIFT + 1,
    SMOOTHING_PASSES = 3 /* Times the square of the nodes from one station to the next. */
};

/* In steps of the grid. */
static const double station_spacing = 0.6;
static const double offset_unit = 0.15;
static const double margin = 0.3; /* Beyond an obstacle, for what smoothing takes off a bend. */

/* For each station's length of road. */
static const double offset_cost = 0.02; /* Times the square of the offset. */
static const double bend_cost = 1.5;    /* Times the square of the change of drift. */
static const double water_cost = 24;
static const double road_cost = 14;
static const double building_cost = 200;
static const double margin_share = 0.35;

/* On the inside of a bend, the share of its length below which the ribbon is about to fold. */
static const double least_stretch = 0.5;

typedef struct ribbon {
    const cr_road_plan *plan;
    const cr_road_line *line;
    size_t stride; /* Nodes from one station to the next. */
    size_t station_count;
    double unit;                      /* Metres in an offset of 1. */
    int8_t (*bends)[OFFSETS][DRIFTS]; /* For each station, the last of each cheapest path. */
} ribbon;

typedef struct path_costs {
    double to[OFFSETS][DRIFTS];
} path_costs;

static size_t node_of(const ribbon *band, size_t station)
{
    return CR_MIN(station * band->stride, band->line->nodes.count - 1);
}

static cr_vec2 beside(const cr_road_line *line, size_t node, double metres)
{
    cr_vec2 normal = cr_vec2_perpendicular(cr_polyline_tangent(cr_line_polyline(line), node));
    return cr_vec2_step(cr_line_nodes(line)[node].at, normal, metres);
}

static double obstacle_cost(const cr_road_plan *plan, cr_vec2 at, double width)
{
    if (cr_is_by_building(plan, at, width))
        return building_cost;
    return (cr_is_by_water(plan, at, width) ? water_cost : 0) +
           (cr_is_by_road(plan, at, width) ? road_cost : 0);
}

static double cost_at(const ribbon *band, cr_vec2 at)
{
    double width = band->line->source.width;
    double near = obstacle_cost(band->plan, at, width + 2 * margin * band->plan->params.grid_step);
    return near > 0 ? cr_lerp(obstacle_cost(band->plan, at, width), near, margin_share) : 0;
}

static void advance(const ribbon *band, size_t station, const path_costs *before, path_costs *now)
{
    size_t from = node_of(band, station - 1);
    size_t to = node_of(band, station);
    double length = cr_vec2_distance(beside(band->line, from, 0), beside(band->line, to, 0));
    cr_vec2 ahead = cr_vec2_direction(beside(band->line, from, 0), beside(band->line, to, 0));
    for (int offset = 0; offset < OFFSETS; offset++) {
        int out = offset - MAX_OFFSET;
        cr_vec2 at = beside(band->line, to, out * band->unit);
        double run =
            cr_vec2_dot(cr_vec2_sub(at, beside(band->line, from, out * band->unit)), ahead);
        bool is_open = out == 0 || (run > least_stretch * length &&
                                    cr_rect_contains(cr_raster_bounds(&band->plan->raster), at));
        double rate = is_open ? 1 + offset_cost * out * out + cost_at(band, at) : 0;
        for (int drift = 0; drift < DRIFTS; drift++) {
            int source = offset - (drift - MAX_DRIFT);
            double *least = &now->to[offset][drift];
            *least = DBL_MAX;
            if (!is_open || source < 0 || source >= OFFSETS)
                continue;
            double step = rate * cr_norm(1, (drift - MAX_DRIFT) * offset_unit / station_spacing);
            for (int old = CR_MAX(drift - MAX_BEND, 0); old <= CR_MIN(drift + MAX_BEND, DRIFTS - 1);
                 old++) {
                double cost =
                    before->to[source][old] + step + bend_cost * (drift - old) * (drift - old);
                if (cost < *least) {
                    *least = cost;
                    band->bends[station][offset][drift] = (int8_t)(drift - old);
                }
            }
        }
    }
}

/* Gives each node its offset in metres. The two ends have none. */
static void find_offsets(const ribbon *band, double *offsets)
{
    path_costs costs[2];
    for (int offset = 0; offset < OFFSETS; offset++)
        for (int drift = 0; drift < DRIFTS; drift++)
            costs[0].to[offset][drift] = offset == MAX_OFFSET ? 0 : DBL_MAX;
    size_t last = band->station_count - 1;
    for (size_t station = 1; station <= last; station++)
        advance(band, station, &costs[(station - 1) % 2], &costs[station % 2]);

    int offset = MAX_OFFSET;
    int drift = MAX_DRIFT;
    for (int i = 0; i < DRIFTS; i++)
        drift = costs[last % 2].to[offset][i] < costs[last % 2].to[offset][drift] ? i : drift;
    for (size_t station = last; station > 0; station--) {
        int source = offset - (drift - MAX_DRIFT);
        size_t from = node_of(band, station - 1);
        size_t to = node_of(band, station);
        for (size_t i = from; i <= to; i++)
            offsets[i] = band->unit * cr_lerp(source - MAX_OFFSET, offset - MAX_OFFSET,
                                              (double)(i - from) / (double)(to - from));
        drift -= band->bends[station][offset][drift];
        offset = source;
    }
}

static craton_status move_nodes(ribbon *band, cr_road_line *line, cr_scratch *memory)
{
    const cr_road_plan *plan = band->plan;
    size_t count = line->nodes.count;
    band->bends = cr_scratch_zeros(memory, band->station_count, sizeof *band->bends, plan->error);
    double *offsets = cr_scratch_zeros(memory, count, sizeof *offsets, plan->error);
    cr_vec2 *moved = cr_scratch_allocate(memory, count, sizeof *moved, plan->error);
    if (!band->bends || !offsets || !moved)
        return CRATON_ERROR_MEMORY;
    find_offsets(band, offsets);
    cr_polyline_smooth(offsets, sizeof *offsets, count, CR_SMOOTH_BINOMIAL,
                       SMOOTHING_PASSES * (int)(band->stride * band->stride));
    for (size_t i = 0; i < count; i++)
        moved[i] = beside(line, i, offsets[i]);
    cr_loop loop;
    CR_TRY(cr_find_loop(plan, CR_POLYLINE(moved, count), line->source.width, &loop));
    for (size_t i = 1; i + 1 < count && !loop.is_found; i++)
        cr_line_nodes(line)[i] = cr_road_node_at(moved[i], 0);
    return cr_job_advance(plan->job, 0, plan->error);
}

craton_status cr_sidestep_line(const cr_road_plan *plan, cr_road_line *line)
{
    bool is_clear = true;
    for (size_t i = 0; i < line->nodes.count && is_clear; i++)
        is_clear = obstacle_cost(plan, cr_line_nodes(line)[i].at, line->source.width) == 0;
    if (is_clear)
        return CRATON_OK;
    double nodes = station_spacing * plan->params.grid_step / plan->params.waypoint_spacing;
    ribbon band = {.plan = plan, .line = line, .stride = (size_t)CR_MAX(nodes + 0.5, 1)};
    band.station_count = (line->nodes.count + band.stride - 2) / band.stride + 1;
    band.unit = offset_unit * plan->params.grid_step;
    cr_scratch memory = {.context = cr_plan_context(plan)};
    craton_status status = move_nodes(&band, line, &memory);
    cr_scratch_release(&memory);
    return status;
}
