/* The raster is sampled on a square grid, usually coarser than its own. Obstacles are kept as a
 * clearance field: the raster's distance to water, spread by a chamfer sweep, and then lowered
 * round the exact outlines of plots, rivers and roads. Whatever a road may cross but would rather
 * not (fields, side slopes, beaches) is a cost. */
#include "roads/cost_grid.h"

#include "core/hash.h"
#include "core/sets.h"
#include "geometry/shape2.h"
#include "roads/ground_limits.h"

/* What each adds to the 1 that a metre of easy road costs. */
static const double noise_cost = 0.9;
static const double side_slope_cost = 5; /* At 45 degrees. It grows with the grade's square. */
static const double beach_cost = 2;
static const float avoided_cost = 10;
static const double land_use_costs[] = {[CRATON_LAND_USE_WILD] = 0,
                                        [CRATON_LAND_USE_GREEN] = 0.6,
                                        [CRATON_LAND_USE_FIELD] = 14,
                                        [CRATON_LAND_USE_LANE] = 20,
                                        [CRATON_LAND_USE_PLOT] = 40};

/* Straying from a wanted line adds half of `near` at `knee` steps of the grid, and `far` for each
 * step. It levels off, or a deep cutting would cost less than any hairpin. */
static const struct {
    double near, knee, far;
} stray = {6, 1.2, 0.25};

static const double beach_height = 3; /* Metres over the sea. */
static const double road_margin = 1;  /* Metres beside a road that belong to it. */
static const float unobstructed = 1e9F;

/* In steps of the grid. */
static const double noise_cell = 11;
static const double node_reach = 0.6;  /* How far round it a node answers for. */
static const double move_margin = 0.7; /* How far from the nodes that it passes a move may lie. */

/* A connector is tried at 1.2 steps long, and then half a step longer each time. */
static const double connector_overshoot = 0.4; /* Half steps. */
enum { SHORTEST_CONNECTOR = 2, LONGEST_CONNECTOR = 7 };

/* Metres between the places at which a connector is checked, unless it is very long. */
static const double probe_spacing = 1.5;
static const double max_probes = 100;

uint32_t cr_cost_grid_node_at(const cr_cost_grid *grid, cr_vec2 at)
{
    double column = cr_clamp((at.x - grid->north_west.x) / grid->step + 0.5, 0, grid->columns - 1);
    double row = cr_clamp((at.z - grid->north_west.z) / grid->step + 0.5, 0, grid->rows - 1);
    return (uint32_t)row * (uint32_t)grid->columns + (uint32_t)column;
}

double cr_cost_grid_clearance_at(const cr_cost_grid *grid, cr_vec2 at)
{
    double column = cr_clamp((at.x - grid->north_west.x) / grid->step, 0, grid->columns - 1.001);
    double row = cr_clamp((at.z - grid->north_west.z) / grid->step, 0, grid->rows - 1.001);
    const cr_cost_node *north = grid->nodes + (size_t)row * (size_t)grid->columns + (size_t)column;
    const cr_cost_node *south = north + grid->columns;
    double east = column - floor(column);
    return cr_lerp(cr_lerp((double)north[0].clearance, (double)north[1].clearance, east),
                   cr_lerp((double)south[0].clearance, (double)south[1].clearance, east),
                   row - floor(row));
}

/* The nodes of the box round a segment, widened by `reach`. */
static cr_samples_box nodes_near(const cr_cost_grid *grid, cr_vec2 from, cr_vec2 to, double reach)
{
    uint32_t columns = (uint32_t)grid->columns;
    uint32_t first = cr_cost_grid_node_at(
        grid, (cr_vec2){CR_MIN(from.x, to.x) - reach, CR_MIN(from.z, to.z) - reach});
    uint32_t last = cr_cost_grid_node_at(
        grid, (cr_vec2){CR_MAX(from.x, to.x) + reach, CR_MAX(from.z, to.z) + reach});
    return (cr_samples_box){first % columns, first / columns, last % columns, last / columns};
}

static void add_obstacle(cr_cost_grid *grid, cr_vec2 from, cr_vec2 to, double radius, bool is_road)
{
    cr_samples_box box = nodes_near(grid, from, to, radius + grid->min_clearance + 2 * grid->step);
    for (uint32_t row = box.top; row <= box.bottom; row++) {
        for (uint32_t column = box.left; column <= box.right; column++) {
            cr_cost_node *node = &grid->nodes[row * (uint32_t)grid->columns + column];
            cr_vec2 at = {grid->north_west.x + column * grid->step,
                          grid->north_west.z + row * grid->step};
            cr_vec2 nearest = cr_vec2_lerp(from, to, cr_segment_nearest_t(from, to, at));
            double clearance = cr_vec2_distance(at, nearest) - radius;
            node->clearance = CR_MIN(node->clearance, (float)clearance);
            node->is_near_road |= is_road && clearance < grid->min_clearance;
        }
    }
}

void cr_cost_grid_add_road(cr_cost_grid *grid, cr_vec2 from, cr_vec2 to)
{
    add_obstacle(grid, from, to, grid->half_width + road_margin, true);
}

void cr_cost_grid_add_barrier(cr_cost_grid *grid, cr_vec2 from, cr_vec2 to, double radius)
{
    add_obstacle(grid, from, to, radius, true);
}

void cr_cost_grid_avoid(cr_cost_grid *grid, cr_vec2 at)
{
    double reach = cr_longer_spacing(grid->raster.heightmap) / 4 + node_reach * grid->step;
    cr_samples_box box = nodes_near(grid, at, at, reach);
    for (uint32_t row = box.top; row <= box.bottom; row++)
        for (uint32_t column = box.left; column <= box.right; column++)
            grid->nodes[row * (uint32_t)grid->columns + column].cost += avoided_cost;
}

/* Value noise from 0 to 1, which stands for the soft ground and old boundaries that bend a real
 * road even on a plain. Its lattice starts at the grid's corner: a road is found on one grid, so no
 * other need agree. */
static double noise_at(const cr_cost_grid *grid, uint64_t seed, cr_vec2 at)
{
    double x = (at.x - grid->north_west.x) / (noise_cell * grid->step);
    double z = (at.z - grid->north_west.z) / (noise_cell * grid->step);
    double corners[4];
    for (uint64_t i = 0; i < 4; i++) {
        uint64_t column = cr_seed_at(seed, (uint64_t)x + (i & 1));
        corners[i] = (double)(cr_seed_at(column, (uint64_t)z + (i >> 1)) >> 40) / 0x1p24;
    }
    return cr_bilerp(corners, cr_smoothstep(0, 1, x - floor(x)), cr_smoothstep(0, 1, z - floor(z)));
}

static double land_use_cost_at(const cr_cost_grid *grid, cr_vec2 at)
{
    const cr_raster *raster = &grid->raster;
    double reach = node_reach * grid->step;
    double cost = 0;
    for (int corner = 0; corner < 4 && raster->land_use; corner++) {
        size_t sample = cr_sample_at(raster->heightmap, at.x + (corner & 1 ? reach : -reach),
                                     at.z + (corner & 2 ? reach : -reach));
        cost = CR_MAX(cost, land_use_costs[CR_MIN(raster->land_use[sample], CRATON_LAND_USE_PLOT)]);
    }
    return cost;
}

static double cost_at(const cr_cost_grid *grid, uint64_t seed, cr_vec2 at, double height)
{
    const cr_raster *raster = &grid->raster;
    const craton_heightmap *map = raster->heightmap;
    double half = grid->step / 2;
    double east = cr_map_at(map, cr_heights(map), at.x + half, at.z) - height;
    double south = cr_map_at(map, cr_heights(map), at.x, at.z + half) - height;
    double grade_squared = (east * east + south * south) / (half * half);
    double beach =
        cr_raster_has_sea(raster) ? cr_smoothstep(beach_height, 0, height - raster->sea_level) : 0;
    return 1 + noise_cost * noise_at(grid, seed, at) + side_slope_cost * grade_squared +
           beach_cost * beach + land_use_cost_at(grid, at);
}

static cr_cost_node sample_node(const cr_cost_grid *grid, uint64_t seed, cr_vec2 at)
{
    const cr_raster *raster = &grid->raster;
    const craton_heightmap *map = raster->heightmap;
    size_t sample = cr_sample_at(map, at.x, at.z);
    bool is_wet = cr_road_is_wet(raster, sample);
    cr_cost_node node = {.height = (float)cr_map_at(map, cr_heights(map), at.x, at.z),
                         .bridge_site = CR_NO_INDEX,
                         .is_land = !is_wet ||
                                    (raster->water && raster->water[sample] == CRATON_WATER_RIVER)};
    if (is_wet || cr_road_meets_kept_slope(raster, at, node_reach * grid->step, grid->max_grade))
        return node;

    const float *distances = raster->water_distance;
    node.clearance = distances ? (float)cr_map_at(map, distances, at.x, at.z) : unobstructed;
    node.cost = (float)cost_at(grid, seed, at, (double)node.height);
    node.is_built_on = (raster->land_use && raster->land_use[sample] == CRATON_LAND_USE_PLOT) ||
                       cr_is_fixed(raster, sample, CRATON_GROUND_KEPT_LEVEL);
    return node;
}

static double stray_cost(const cr_cost_grid *grid, double distance)
{
    double steps = distance / grid->step;
    return stray.near * steps * steps / (steps * steps + stray.knee * stray.knee) +
           stray.far * steps;
}

/* The grid's edge is an obstacle too. With `has_line`, it follows `measure_straying`. */
static void sample_nodes(cr_cost_grid *grid, uint64_t seed, bool has_line)
{
    for (uint32_t i = 0; i < cr_cost_grid_count(grid); i++) {
        int32_t column = (int32_t)i % grid->columns;
        int32_t row = (int32_t)i / grid->columns;
        double extra = has_line ? stray_cost(grid, (double)grid->nodes[i].clearance) : 0;
        grid->nodes[i] = sample_node(grid, seed, cr_cost_grid_position(grid, i));
        grid->nodes[i].cost += (float)extra;
        if (column == 0 || row == 0 || column == grid->columns - 1 || row == grid->rows - 1)
            grid->nodes[i].clearance = 0;
    }
}

/* A sweep each way, after which no node has more than a neighbour's and the distance to it. */
static void spread_clearance(cr_cost_grid *grid)
{
    ptrdiff_t columns = grid->columns;
    ptrdiff_t count = columns * grid->rows;
    float straight = (float)grid->step;
    float diagonal = 1.4142F * straight;
    for (ptrdiff_t way = 1; way >= -1; way -= 2) {
        for (ptrdiff_t i = columns + 1; i < count; i++) {
            cr_cost_node *node = grid->nodes + (way > 0 ? i : count - 1 - i);
            const cr_cost_node *last_row = node - way * columns;
            float by_side = CR_MIN(node[-way].clearance, last_row->clearance) + straight;
            float by_corner = CR_MIN(last_row[-way].clearance, last_row[way].clearance) + diagonal;
            node->clearance = CR_MIN(node->clearance, CR_MIN(by_side, by_corner));
        }
    }
}

static void add_plots(cr_cost_grid *grid)
{
    for (size_t i = 0; i < grid->features.plot_count; i++) {
        const craton_plot *plot = &grid->features.plots[i];
        cr_vec2 at = cr_vec2_xz(plot->position);
        add_obstacle(grid, at, at, cr_norm((double)plot->width, (double)plot->depth) / 2, false);
    }
}

static void add_line(cr_cost_grid *grid, const craton_waypoint *points, uint32_t count,
                     bool is_road)
{
    for (uint32_t i = 0; i + 1 < count; i++)
        add_obstacle(grid, cr_vec2_xz(points[i].position), cr_vec2_xz(points[i + 1].position),
                     (double)points[i].width / 2 + (is_road ? road_margin : 0), is_road);
}

/* Gives each node, as its clearance, its distance from a line. */
static void measure_straying(cr_cost_grid *grid, cr_polyline wanted)
{
    for (uint32_t i = 0; i < cr_cost_grid_count(grid); i++)
        grid->nodes[i] = (cr_cost_node){.clearance = unobstructed};
    for (size_t i = 0; i + 1 < wanted.count; i++)
        add_obstacle(grid, cr_polyline_point(wanted, i), cr_polyline_point(wanted, i + 1), 0,
                     false);
    spread_clearance(grid);
}

static void cover_raster(cr_cost_grid *grid)
{
    const craton_heightmap *map = grid->raster.heightmap;
    double step = grid->step;
    grid->columns = CR_MAX((int32_t)(map->spacing_x * (map->width - 1) / step) + 1, 2);
    grid->rows = CR_MAX((int32_t)(map->spacing_z * (map->height - 1) / step) + 1, 2);
    grid->north_west = (cr_vec2){-step * (grid->columns - 1) / 2, -step * (grid->rows - 1) / 2};
    grid->south_east = (cr_vec2){-grid->north_west.x, -grid->north_west.z};
}

/* Keeps the nodes that lie in an area, and at least two each way. */
static void crop(cr_cost_grid *grid, cr_rect area)
{
    cr_samples_box box =
        nodes_near(grid, (cr_vec2){area.west, area.north}, (cr_vec2){area.east, area.south}, 0);
    int32_t left = CR_MIN((int32_t)box.left, grid->columns - 2);
    int32_t top = CR_MIN((int32_t)box.top, grid->rows - 2);
    grid->columns = CR_MAX((int32_t)box.right - left + 1, 2);
    grid->rows = CR_MAX((int32_t)box.bottom - top + 1, 2);
    grid->north_west = cr_vec2_step(grid->north_west, (cr_vec2){left, top}, grid->step);
    grid->south_east =
        cr_vec2_step(grid->north_west, (cr_vec2){grid->columns - 1, grid->rows - 1}, grid->step);
}

craton_status cr_cost_grid_build(cr_cost_grid *grid, const cr_raster *raster,
                                 const cr_features *features, const cr_cost_window *window,
                                 const cr_road_params *params, cr_scratch *work,
                                 craton_error *error)
{
    *grid = (cr_cost_grid){.raster = *raster,
                           .features = *features,
                           .half_width = params->width / 2,
                           .max_grade = params->max_grade,
                           .step = params->grid_step,
                           .min_clearance = params->width / 2 + move_margin * params->grid_step};
    cover_raster(grid);
    if (window)
        crop(grid, window->area);
    grid->nodes = cr_scratch_allocate(work, cr_cost_grid_count(grid), sizeof *grid->nodes, error);
    if (!grid->nodes)
        return CRATON_ERROR_MEMORY;

    bool has_line = window && window->wanted.count > 1;
    if (has_line)
        measure_straying(grid, window->wanted);
    sample_nodes(grid, params->seed, has_line);
    spread_clearance(grid);
    add_plots(grid);
    for (size_t i = 0; i < features->river_count; i++)
        add_line(grid, features->river_points + features->rivers[i].first_point,
                 features->rivers[i].point_count, false);
    for (size_t i = 0; i < features->road_count; i++)
        add_line(grid, features->road_points + features->roads[i].first_point,
                 features->roads[i].point_count, true);
    return CRATON_OK;
}

void cr_cost_grid_label_lands(const cr_cost_grid *grid, uint32_t *lands)
{
    uint32_t columns = (uint32_t)grid->columns;
    uint32_t count = cr_cost_grid_count(grid);
    for (uint32_t i = 0; i < count; i++) {
        lands[i] = i;
        if (grid->nodes[i].is_land && i % columns > 0 && grid->nodes[i - 1].is_land)
            cr_sets_join(lands, i, i - 1);
        if (grid->nodes[i].is_land && i >= columns && grid->nodes[i - columns].is_land)
            cr_sets_join(lands, i, i - columns);
    }
}

bool cr_cost_grid_is_on_plot(const cr_cost_grid *grid, cr_vec2 at)
{
    const cr_raster *raster = &grid->raster;
    if (!raster->land_use ||
        raster->land_use[cr_sample_at(raster->heightmap, at.x, at.z)] == CRATON_LAND_USE_WILD)
        return false;
    for (size_t i = 0; i < grid->features.plot_count; i++) {
        const craton_plot *plot = &grid->features.plots[i];
        cr_vec2 center = cr_vec2_xz(plot->position);
        double reach = (double)(plot->width + plot->depth);
        if (fabs(center.x - at.x) > reach || cr_vec2_distance(center, at) > reach)
            continue;
        cr_shape2 outline = {center, cr_vec2_from_yaw((double)plot->yaw), (double)plot->width / 2,
                             (double)plot->depth / 2, 0};
        if (cr_vec2_distance(cr_shape2_nearest(&outline, at), at) < grid->half_width)
            return true;
    }
    return false;
}

static bool is_passable(const cr_cost_grid *grid, cr_vec2 from, cr_vec2 to)
{
    const cr_raster *raster = &grid->raster;
    int count = (int)CR_MIN(cr_vec2_distance(from, to) / probe_spacing, max_probes) + 1;
    for (int i = 1; i <= count; i++) {
        cr_vec2 at = cr_vec2_lerp(from, to, (double)i / count);
        if (cr_road_is_wet(raster, cr_sample_at(raster->heightmap, at.x, at.z)) ||
            cr_cost_grid_is_on_plot(grid, at) ||
            cr_road_meets_kept_slope(raster, at, 0, grid->max_grade))
            return false;
    }
    return true;
}

bool cr_cost_grid_connect(const cr_cost_grid *grid, cr_vec2 anchor, cr_vec2 direction,
                          cr_connector *connector)
{
    for (int halves = SHORTEST_CONNECTOR; halves <= LONGEST_CONNECTOR; halves++) {
        double length = (halves + connector_overshoot) * grid->step / 2;
        uint32_t node = cr_cost_grid_node_at(grid, cr_vec2_step(anchor, direction, length));
        if ((double)grid->nodes[node].clearance < grid->min_clearance)
            continue;
        *connector = (cr_connector){anchor, direction, node};
        return is_passable(grid, anchor, cr_cost_grid_position(grid, node));
    }
    return false;
}
