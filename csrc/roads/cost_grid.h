/* The land as the search for a road sees it: what is in the way, and what a metre costs. */
#ifndef CR_ROADS_COST_GRID_H
#define CR_ROADS_COST_GRID_H

#include "core/list.h"
#include "geometry/polyline.h"
#include "raster/features.h"
#include "raster/raster.h"
#include "roads/params.h"

#define CR_NO_INDEX UINT32_MAX

typedef struct cr_cost_node {
    float height;
    float clearance;      /* Metres to the nearest water, plot or road. */
    float cost;           /* Of a metre of level road. The least is 1. */
    uint32_t bridge_site; /* The one that starts here, or CR_NO_INDEX. */
    bool is_land;         /* Rivers too. */
    bool is_near_road;
    bool is_built_on; /* So its height cannot be changed. */
} cr_cost_node;

/* It borrows its raster's maps and features. */
typedef struct cr_cost_grid {
    cr_raster raster;
    cr_features features;
    double half_width; /* Of a road. */
    double max_grade;
    double step;
    double min_clearance; /* At a node, for the moves that pass it to be clear. */
    cr_vec2 north_west;
    cr_vec2 south_east;
    int32_t columns;
    int32_t rows;
    cr_cost_node *nodes;
} cr_cost_grid;

/* A part of a raster, for the search for one stretch of road. */
typedef struct cr_cost_window {
    cr_rect area;
    cr_polyline wanted; /* Straying from this line costs more. It may have no points. */
} cr_cost_window;

/* Water and the rivers, plots and roads of `features` are obstacles. With no `window` it covers the
 * raster. Its memory is `work`'s. */
craton_status cr_cost_grid_build(cr_cost_grid *grid, const cr_raster *raster,
                                 const cr_features *features, const cr_cost_window *window,
                                 const cr_road_params *params, cr_scratch *work,
                                 craton_error *error);

static inline uint32_t cr_cost_grid_count(const cr_cost_grid *grid)
{
    return (uint32_t)grid->columns * (uint32_t)grid->rows;
}

static inline cr_vec2 cr_cost_grid_position(const cr_cost_grid *grid, uint32_t node)
{
    uint32_t row = node / (uint32_t)grid->columns;
    return (cr_vec2){grid->north_west.x + (node % (uint32_t)grid->columns) * grid->step,
                     grid->north_west.z + row * grid->step};
}

static inline bool cr_cost_grid_contains(const cr_cost_grid *grid, cr_vec2 at)
{
    return at.x >= grid->north_west.x && at.x <= grid->south_east.x && at.z >= grid->north_west.z &&
           at.z <= grid->south_east.z;
}

/* The nearest node. */
uint32_t cr_cost_grid_node_at(const cr_cost_grid *grid, cr_vec2 at);

/* Bilinear. */
double cr_cost_grid_clearance_at(const cr_cost_grid *grid, cr_vec2 at);

/* Whether a road whose middle is here would touch a plot. */
bool cr_cost_grid_is_on_plot(const cr_cost_grid *grid, cr_vec2 at);

/* Makes a segment of road an obstacle, so that no later one crosses it or runs beside it. */
void cr_cost_grid_add_road(cr_cost_grid *grid, cr_vec2 from, cr_vec2 to);

/* The same for a capsule of any radius. */
void cr_cost_grid_add_barrier(cr_cost_grid *grid, cr_vec2 from, cr_vec2 to, double radius);

/* Puts the nodes of each land mass into one of the disjoint sets `lands`. */
void cr_cost_grid_label_lands(const cr_cost_grid *grid, uint32_t *lands);

/* Raises the cost of the nodes round a place. */
void cr_cost_grid_avoid(cr_cost_grid *grid, cr_vec2 at);

/* A straight link from an exact place, such as a gate or an abutment, out to a node. */
typedef struct cr_connector {
    cr_vec2 anchor;
    cr_vec2 direction;
    uint32_t node;
} cr_connector;

/* Links to the first clear node in about that direction. False if water or a plot comes first. */
bool cr_cost_grid_connect(const cr_cost_grid *grid, cr_vec2 anchor, cr_vec2 direction,
                          cr_connector *connector);

static inline double cr_connector_length(const cr_cost_grid *grid, const cr_connector *connector)
{
    return cr_vec2_distance(connector->anchor, cr_cost_grid_position(grid, connector->node));
}

#endif
