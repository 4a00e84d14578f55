/* A lake lies just above a joint, and has its level, so every river that flows into it is at least
 * as high. The land round a point of the valley is sunk by a ragged bowl, and the shore is wherever
 * that leaves the valley's own contour. A low rim keeps it from leaking. The bowl is as large as it
 * can be without reaching a stream that drains elsewhere, or another joint. */
#include "endless/water/basins.h"

#include "endless/land.h"
#include "endless/styles.h"
#include "endless/water/joints.h"
#include "endless/water/shaping.h"
#include "field/patch_noise.h"
#include "raster/place_id.h"
#include "style/naming.h"
#include "style/water.h"

enum { BASIN_STREAM = 3 };

/* The share of suitable joints that try for a lake, times the style's count. */
static const double usual_chance = 0.55;
static const double steepest_valley = 0.05; /* A grade. */

/* In nodes: between two lakes, and from a lake's node to the far edge of its ground. */
enum { SPACING = 3, GROUND_REACH = 3 };

/* Cells of the finest level: the least up the valley to its middle, and those round its node that
 * are looked at. */
enum { LEAST_CELLS = 5, SURVEY_REACH = 32 };

/* Square kilometres that a cell drains if a brook may run there. */
static const float brook_area = 0.1F;

/* Metres. */
static const double least_level = 2, least_radius = 60;
static const double outflow_length = 70; /* No brook may join it. */
static const double most_freeboard = 4;  /* At its joint. */
static const double most_rise = 11;      /* From its level to the land at its middle. */
static const double most_leak = 0.8;     /* From its level down to the land round it. */
static const double stream_gap = 20;
static const double least_depth = 2.5, depth_per_radius = 0.022;
static const double survey_spacing = 12;

enum { RIM_PROBES = 24 };

/* Sizes are in radii. The rim is `height` metres over the water, and falls away by a parabola. */
static const struct {
    double bay_size, bay_depth, bed_size, bed_relief, floor, outer;
} bowl = {0.55, 0.95, 0.5, 0.9, 0.4, 1.3};
static const struct {
    double height, curvature;
} rim = {0.3, 45};

/* The bowl */

/* 0 at the middle, and 1 on the rim, which is nowhere farther out than the radius. */
static double share_to_rim(const cr_lake *lake, cr_vec2 offset)
{
    double bays = cr_patches(lake->id, offset.x, offset.z, bowl.bay_size * lake->radius, 3);
    return cr_norm(offset.x, offset.z) / lake->radius *
           (1 + bowl.bay_depth * cr_smoothstep(-0.5, 0.9, bays));
}

static double sunk_share(const cr_lake *lake, cr_vec2 offset, double out)
{
    double bed = cr_patches(~lake->id, offset.x, offset.z, bowl.bed_size * lake->radius, 2);
    return cr_smoothstep(1, bowl.floor, out) *
           CR_MAX(1 + bowl.bed_relief * bed * CR_MIN(2 * out, 1), 0);
}

static double dug_height(const cr_lake *lake, cr_vec2 offset, double height)
{
    double out = share_to_rim(lake, offset);
    if (out >= bowl.outer)
        return height;
    if (out < 1)
        height -= lake->dig * sunk_share(lake, offset, out);
    return CR_MAX(height, lake->level + rim.height - rim.curvature * (out - 1) * (out - 1));
}

static bool is_under_water(const cr_lake *lake, cr_vec2 offset, double height)
{
    return height < lake->level && share_to_rim(lake, offset) < 1;
}

static void visit(const cr_lake *lake, const cr_raster *raster, bool is_filling)
{
    const craton_heightmap *ground = raster->heightmap;
    float *heights = cr_heights(ground);
    cr_vec2 middle = cr_raster_to_local(raster, lake->at);
    double reach = bowl.outer * lake->radius;
    cr_samples_box box = cr_samples_near(ground, middle.x, middle.z, reach);
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t i = row * ground->width + box.left; i <= row * ground->width + box.right; i++) {
            cr_vec2 offset =
                cr_vec2_sub(cr_raster_to_world(raster, cr_sample_position(ground, i)), lake->at);
            if (cr_vec2_dot(offset, offset) >= reach * reach)
                continue;
            if (!is_filling) {
                heights[i] = (float)dug_height(lake, offset, (double)heights[i]);
            } else if (is_under_water(lake, offset, (double)heights[i])) {
                raster->water[i] = CRATON_WATER_LAKE;
                raster->water_level[i] = (float)lake->level;
            }
        }
    }
}

void cr_sink_basin(const cr_lake *lake, const cr_raster *raster)
{
    visit(lake, raster, false);
}

void cr_fill_basin(const cr_lake *lake, const cr_raster *raster)
{
    visit(lake, raster, true);
}

/* Choosing nodes */

static bool is_suitable(cr_stream_network *network, cr_cell cell)
{
    const craton_endless_world *world = network->world;
    cr_stream_node node = cr_read_node(network, cell);
    cr_cell donors[CR_STEP_COUNT];
    if (node.stream != CR_NODE_RIVER || cr_list_donors(network, cell, donors) != 1)
        return false;
    uint32_t depth = cr_node_depth(world);
    double fall = (double)(cr_read_node(network, donors[0]).height - node.height);
    if (fall > steepest_valley * cr_drainage_cell(&world->pyramid.params, depth) ||
        !cr_is_cut(network, cell))
        return false;
    const craton_style *style = cr_ruling_style(world, cr_cell_place(world, depth, cell));
    double draw = (double)(cr_cell_hash(world, BASIN_STREAM, cell) & 0xffff) / 0x10000;
    return draw < usual_chance * style->water->lakes.count;
}

static bool is_chosen(cr_stream_network *network, cr_cell cell)
{
    if (!is_suitable(network, cell))
        return false;
    uint64_t own = cr_cell_hash(network->world, BASIN_STREAM, cell);
    cr_cell_box box = cr_box_grown((cr_cell_box){cell.x, cell.z, 1, 1}, SPACING);
    for (size_t i = 0; i < cr_box_count(box); i++)
        if (cr_cell_hash(network->world, BASIN_STREAM, cr_box_cell(box, i)) > own &&
            is_suitable(network, cr_box_cell(box, i)))
            return false;
    return true;
}

/* Fitting one */

typedef struct valley {
    cr_stream_network *network;
    cr_cell node;
    cr_joint joint;
    cr_cell stem[CR_MOST_BASIN_CELLS + 1]; /* Of the finest level, from the joint upstream. */
    cr_list obstacles;                     /* cr_vec2 */
} valley;

static bool drains_through(cr_cell_reader *cells, cr_cell from, cr_cell through)
{
    uint32_t depth = cells->query->world->finest_depth;
    float height = cr_read_cell(cells, depth, through).height;
    for (cr_cell_values at = cr_read_cell(cells, depth, from);
         at.height > height && at.step != CR_NO_STEP; at = cr_read_cell(cells, depth, from))
        from = cr_cell_step(from, at.step);
    return cr_is_same_cell(from, through);
}

static bool is_obstacle(const valley *site, cr_cell cell, cr_vec2 at)
{
    cr_cell_reader *cells = &site->network->cells;
    bool is_at_outflow = cr_vec2_distance(at, site->joint.at) < outflow_length;
    if (!drains_through(cells, cell, site->stem[0]))
        return !is_at_outflow || !drains_through(cells, site->stem[0], cell);
    for (size_t i = 0; i < CR_COUNT(site->stem); i++)
        if (cr_is_same_cell(cell, site->stem[i]))
            return false;
    return is_at_outflow;
}

static craton_status list_obstacles(valley *site, craton_error *error)
{
    cr_stream_network *network = site->network;
    const craton_endless_world *world = network->world;
    cr_cell_box box =
        cr_box_grown((cr_cell_box){site->stem[0].x, site->stem[0].z, 1, 1}, SURVEY_REACH);
    for (size_t i = 0; i < cr_box_count(box); i++) {
        cr_cell cell = cr_box_cell(box, i);
        if (cr_read_cell(&network->cells, world->finest_depth, cell).area < brook_area)
            continue;
        cr_vec2 at = cr_cell_place(world, world->finest_depth, cell);
        if (is_obstacle(site, cell, at))
            CR_TRY(cr_list_append(&site->obstacles, &at, 1, error));
    }
    box = cr_box_grown((cr_cell_box){site->node.x, site->node.z, 1, 1}, GROUND_REACH);
    for (size_t i = 0; i < cr_box_count(box); i++) {
        cr_cell node = cr_box_cell(box, i);
        if (cr_is_same_cell(node, site->node) || !cr_is_cut(network, node))
            continue;
        cr_cell pinned = cr_pinned_cell(&network->cells, cr_node_depth(world), node);
        cr_vec2 at = cr_cell_place(world, world->finest_depth, pinned);
        CR_TRY(cr_list_append(&site->obstacles, &at, 1, error));
    }
    return CRATON_OK;
}

static bool try_middle(const valley *site, cr_cell middle, cr_lake *lake)
{
    cr_cell_reader *cells = &site->network->cells;
    const craton_endless_world *world = site->network->world;
    lake->at = cr_cell_place(world, world->finest_depth, middle);
    lake->radius = cr_vec2_distance(lake->at, site->joint.at);
    const cr_vec2 *obstacles = site->obstacles.items;
    for (size_t i = 0; i < site->obstacles.count; i++)
        if (cr_vec2_distance(obstacles[i], lake->at) < lake->radius + stream_gap)
            return false;
    double rise = cr_read_land_at(cells, lake->at) - lake->level;
    if (lake->radius < least_radius || rise > most_rise || rise < 0)
        return false;
    for (int i = 0; i < RIM_PROBES; i++) {
        cr_vec2 offset = cr_vec2_polar(lake->radius, 2 * CR_PI * i / (double)RIM_PROBES);
        if (cr_read_land_at(cells, cr_vec2_step(lake->at, offset, 1)) < lake->level - most_leak)
            return false;
    }
    lake->depth = least_depth + depth_per_radius * lake->radius;
    lake->dig = rise + lake->depth;
    return true;
}

static craton_status fit_lake(valley *site, cr_lake *lake, bool *fits)
{
    cr_cell_reader *cells = &site->network->cells;
    const craton_endless_world *world = site->network->world;
    lake->level = site->joint.level;
    double freeboard = site->joint.ground - lake->level;
    if (lake->level < least_level || freeboard < 0 || freeboard > most_freeboard)
        return CRATON_OK;
    site->stem[0] = cr_pinned_cell(cells, cr_node_depth(world), site->node);
    for (size_t i = 1; i <= CR_MOST_BASIN_CELLS; i++)
        if (!cr_find_largest_donor(cells, world->finest_depth, site->stem[i - 1], &site->stem[i]))
            return CRATON_OK;
    CR_TRY(list_obstacles(site, cells->query->error));
    for (size_t i = CR_MOST_BASIN_CELLS; i >= LEAST_CELLS && !*fits; i--)
        *fits = try_middle(site, site->stem[i], lake);
    return CRATON_OK;
}

static craton_status describe(cr_query *query, cr_lake *lake)
{
    cr_name name = cr_name_for(cr_ruling_style(query->world, lake->at), CR_NAME_LAKE, lake->id);
    cr_fit_name(lake->name, sizeof lake->name, name.text);
    uint32_t side = (uint32_t)(2 * lake->radius / survey_spacing) + 2;
    float *heights = cr_allocate(query->context, side, side * sizeof *heights, query->error);
    if (!heights)
        return CRATON_ERROR_MEMORY;
    cr_vec2 corner = {-lake->radius, -lake->radius};
    craton_status status = cr_read_land_grid(query, cr_vec2_step(lake->at, corner, 1),
                                             survey_spacing, side, side, heights);
    for (size_t row = 0; row < side && status == CRATON_OK; row++) {
        for (size_t column = 0; column < side; column++) {
            cr_vec2 offset =
                cr_vec2_step(corner, (cr_vec2){(double)column, (double)row}, survey_spacing);
            double height = dug_height(lake, offset, (double)heights[row * side + column]);
            if (is_under_water(lake, offset, height))
                lake->area += survey_spacing * survey_spacing;
        }
    }
    lake->bounds = cr_rect_around(lake->at, lake->radius);
    cr_free(heights);
    return status;
}

/* Read a block at a time, the finest cells would each time pay for the pyramid's halo. */
static craton_status prepare_survey(cr_query *query, cr_cell node)
{
    const uint32_t side = 1U << CR_NODE_LEVELS;
    cr_cell_box own = {node.x * side, node.z * side, side, side};
    return cr_prepare_cells(query, query->world->finest_depth, cr_box_grown(own, SURVEY_REACH));
}

/* One with no id stands for none. */
static craton_status make_basin(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_stream_network *network = user;
    cr_query *query = network->cells.query;
    cr_lake *lake = cr_allocate(query->context, 1, sizeof *lake, query->error);
    if (!lake)
        return CRATON_ERROR_MEMORY;
    *value = (cr_cache_value){lake, sizeof *lake, cr_free};
    cr_cell node = {key.x, key.z};
    CR_TRY(prepare_survey(query, node));
    *lake =
        (cr_lake){.id = cr_place_id(CR_PLACE_LAKE, cr_cell_hash(query->world, BASIN_STREAM, node))};
    valley site = {.network = network,
                   .node = node,
                   .joint = cr_joint_at(network, node),
                   .obstacles = CR_LIST(query->context, cr_vec2)};
    bool fits = false;
    craton_status status = fit_lake(&site, lake, &fits);
    cr_list_release(&site.obstacles);
    CR_TRY(network->cells.status);
    CR_TRY(status);
    bool is_shaped = false;
    if (fits)
        CR_TRY(cr_is_shaped(query, cr_rect_around(lake->at, lake->radius), &is_shaped));
    lake->id = fits && !is_shaped ? lake->id : 0;
    return lake->id ? describe(query, lake) : CRATON_OK;
}

craton_status cr_read_basin(cr_stream_network *network, cr_cell node, const cr_lake **lake)
{
    *lake = NULL;
    if (!is_chosen(network, node))
        return network->cells.status;
    const void *made;
    CR_TRY(cr_cache_get(&network->cells.query->cache,
                        (cr_cache_key){node.x, node.z, CR_LAYER_BASINS, 0}, make_basin, network,
                        &made));
    *lake = ((const cr_lake *)made)->id ? made : NULL;
    return CRATON_OK;
}

craton_status cr_find_basins(cr_stream_network *network, cr_rect area, cr_list *lakes)
{
    const craton_endless_world *world = network->world;
    cr_cell_box box = cr_cells_under(world, cr_node_depth(world), area, GROUND_REACH + 1);
    for (size_t i = 0; i < cr_box_count(box); i++) {
        const cr_lake *lake;
        CR_TRY(cr_read_basin(network, cr_box_cell(box, i), &lake));
        if (lake && cr_rect_touches(cr_rect_around(lake->at, bowl.outer * lake->radius), area))
            CR_TRY(cr_list_append(lakes, (const void *)&lake, 1, network->cells.query->error));
    }
    return CRATON_OK;
}
