/* The inside of a path grid. A blocked border surrounds it, so that no search checks its bounds. */
#ifndef CR_TILES_PATH_GRID_H
#define CR_TILES_PATH_GRID_H

#include "core/list.h"
#include "craton/path_grid.h"

/* A search's memory. A cell's entry counts only if it bears the search's own stamp. */
typedef struct cr_visit {
    double cost;
    int32_t parent;
    uint32_t stamp; /* One more than the search's once the cell is done. */
} cr_visit;

typedef struct cr_path_memory {
    cr_list heap;
    uint64_t scanned; /* Cells that jumps have passed over. */
    uint32_t stamp;
    cr_visit visits[];
} cr_path_memory;

struct craton_path_grid {
    cr_object object;
    craton_path_grid_options options;
    int32_t width;
    int32_t height;
    int32_t stride;
    uint8_t *open;
    float *costs; /* NULL if every open cell costs `least_cost`. */
    double least_cost;
    cr_path_memory *_Atomic spare; /* Kept from one search for the next. */
};

static inline int32_t cr_path_index(const craton_path_grid *grid, craton_cell cell)
{
    return (cell.y + 1) * grid->stride + cell.x + 1;
}

static inline craton_cell cr_path_cell(const craton_path_grid *grid, int32_t index)
{
    return (craton_cell){index % grid->stride - 1, index / grid->stride - 1};
}

static inline size_t cr_path_cell_count(const craton_path_grid *grid)
{
    return (size_t)grid->stride * ((size_t)grid->height + 2);
}

/* `name` is the argument's. */
craton_status cr_path_check_cells(const craton_path_grid *grid, const char *name,
                                  const craton_cell *cells, size_t count, craton_error *error);

void cr_path_memory_free(cr_path_memory *memory);

#endif
