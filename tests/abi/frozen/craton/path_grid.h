/** Cheapest paths, distances and lines of sight over a grid of costs. A grid never changes, and any
 *  number of threads may search one. A cell outside it is an error. */
#ifndef CRATON_PATH_GRID_H
#define CRATON_PATH_GRID_H

#include "tiles.h"

typedef struct craton_path_grid craton_path_grid;

typedef struct craton_path_grid_options {
    uint32_t struct_size;
    int32_t neighbors; /**< 4 or 8. A diagonal step is sqrt(2) long and cuts no blocked corner. */
    double cell_size;  /**< Metres, for converting positions. Costs and distances ignore it. */
    double origin[2];  /**< The x and z of the corner of cell (0, 0). */
} craton_path_grid_options;

CRATON_API void craton_path_grid_options_init(craton_path_grid_options *options, size_t size);
CRATON_API const craton_option_table *craton_path_grid_options_table(void);

/** Copies `costs[y][x]`. A step costs its length times the cost of the cell that it enters.
 *  0 or less blocks a cell, as does infinity. */
CRATON_API craton_status craton_path_grid_create(craton_context *context, const float *costs,
                                                 uint32_t width, uint32_t height,
                                                 const craton_path_grid_options *options,
                                                 craton_path_grid **grid, craton_error *error);
CRATON_API void craton_path_grid_retain(craton_path_grid *grid);
CRATON_API void craton_path_grid_release(craton_path_grid *grid);

/** A buffer of `craton_cell` with both ends in it. If there is no way, or an end is blocked, the
 *  call succeeds with NULL `cells` and an infinite `cost`. Either result may be NULL. */
CRATON_API craton_status craton_path_grid_find_path(const craton_path_grid *grid,
                                                    const craton_cell *start,
                                                    const craton_cell *goal, craton_buffer **cells,
                                                    double *cost, craton_error *error);

/** Fills `distances[y][x]` with the cost from the nearest of the open `sources`, or infinity. */
CRATON_API craton_status craton_path_grid_distance_map(const craton_path_grid *grid,
                                                       const craton_cell *sources, size_t count,
                                                       double *distances, craton_error *error);

/** For each pair, 1 if the line between their centres touches no blocked cell, not even at a
 *  corner. It is the same both ways. */
CRATON_API craton_status craton_path_grid_line_of_sight(const craton_path_grid *grid,
                                                        const craton_cell *from,
                                                        const craton_cell *to, size_t count,
                                                        uint8_t *visible, craton_error *error);

/** The x and z of each cell's centre, and the cell under each x and z. */
CRATON_API craton_status craton_path_grid_to_world(const craton_path_grid *grid,
                                                   const craton_cell *cells, size_t count,
                                                   double *positions, craton_error *error);
CRATON_API craton_status craton_path_grid_to_cells(const craton_path_grid *grid,
                                                   const double *positions, size_t count,
                                                   craton_cell *cells, craton_error *error);

#endif
