/* The pyramid, a cell at a time, for walks whose reach is not known beforehand. */
#ifndef CR_ENDLESS_WATER_CELLS_H
#define CR_ENDLESS_WATER_CELLS_H

#include "endless/endless.h"

typedef struct cr_cell {
    int64_t x, z;
} cr_cell;

typedef struct cr_cell_values {
    float height, area; /* These are as in `cr_drainage_level`. */
    uint8_t step, kind;
} cr_cell_values;

/* After a failure every cell is sea, which ends any walk, and `status` says why. */
typedef struct cr_cell_reader {
    cr_query *query;
    craton_status status;
    cr_scratch memory;
    cr_list blocks; /* cr_drainage_level */
    cr_map places;  /* In `blocks`. */
} cr_cell_reader;

cr_cell_reader cr_cell_reader_begin(cr_query *query);

/* Releases it, and returns its own failure if it had one, or else `status`. */
craton_status cr_cell_reader_end(cr_cell_reader *reader, craton_status status);

/* Has the pyramid make a box of cells now, which costs far less than a block at a time. */
craton_status cr_prepare_cells(cr_query *query, uint32_t depth, cr_cell_box box);

cr_cell_values cr_read_cell(cr_cell_reader *reader, uint32_t depth, cr_cell cell);

static inline cr_cell cr_cell_step(cr_cell from, int step)
{
    return (cr_cell){from.x + cr_step_x[step], from.z + cr_step_z[step]};
}

/* The step by which the neighbour at `step` would come back. */
static inline int cr_step_back(int step)
{
    return CR_STEP_COUNT - 1 - step;
}

static inline bool cr_is_same_cell(cr_cell a, cr_cell b)
{
    return a.x == b.x && a.z == b.z;
}

uint64_t cr_cell_hash(const craton_endless_world *world, uint64_t stream, cr_cell cell);

/* Its middle, in world metres, and the cell that a place lies in. */
cr_vec2 cr_cell_place(const craton_endless_world *world, uint32_t depth, cr_cell cell);
cr_cell cr_cell_at(const craton_endless_world *world, uint32_t depth, cr_vec2 at);

/* The cells under a rectangle in world metres, and `margin` more all round. */
cr_cell_box cr_cells_under(const craton_endless_world *world, uint32_t depth, cr_rect area,
                           uint32_t margin);

static inline cr_cell cr_box_cell(cr_cell_box box, size_t index)
{
    return (cr_cell){box.left + (int64_t)(index % box.columns),
                     box.top + (int64_t)(index / box.columns)};
}

/* Of the neighbours that drain into a cell, the one that drains most. False if there is none. */
bool cr_find_largest_donor(cr_cell_reader *reader, uint32_t depth, cr_cell cell, cr_cell *donor);

/* The cell of the finest level that a river's cell pins. A path down the finest level passes those
 * of all the cells downstream, unless it meets water first. */
cr_cell cr_pinned_cell(cr_cell_reader *reader, uint32_t depth, cr_cell cell);

/* The land's height at one place, as LOD 0 has it. */
double cr_read_land_at(cr_cell_reader *reader, cr_vec2 at);

#endif
