/* Each cell of a river pins one of its four children, on the side by which it drains, with its
 * height and area. Where that is not next to the child that its receiver pins, one more is pinned
 * on the way, inside the receiver. So a river stays unbroken and falling, and no two cross.
 *
 * That alone would keep diagonal runs straight at every level, and make ever more of them. So a
 * river that would cross a cell from corner to corner goes round by a third child. */
#include "drainage/pins.h"

#include "core/hash.h"
#include "core/maths.h"
#include "core/simd.h"
#include "drainage/cells.h"
#include "field/patch_kernels.h"

#include <stdlib.h>

/* The uplift where its field is 0, and the more that it has at 1. */
static const float plain_uplift = 0.009F, mountain_uplift = 0.15F;

/* Levels below this one have their parent's, but for hills and floodplains. */
enum { LAST_UPLIFT_DEPTH = 2 };

/* An outlet lake is at the sea's level, and would look like a crater among mountains. So they stand
 * back by this many cells of the top level. */
enum { BASIN_REACH = 4 };

/* Levels with cells down to `least_cell` metres raise hills `cells` wide, by multiplying the uplift
 * of plains by up to 1 + `gain`. Uplift that fell instead would leave old streams on causeways. */
static const struct {
    double least_cell, cells, gain;
} hills = {30, 5, 0.75};

/* A floodplain reaches this many metres from a river that drains a square kilometre, and with the
 * root of the area. It is drawn at those levels on which that is between the two counts of cells.
 */
static const struct {
    double reach, least_cells, full_cells;
    double least_cell; /* Metres. Finer levels draw none. */
    float uplift;
} floodplain = {50, 0.7, 1.5, 45, 0.003F};

/* Metres. On finer levels no river goes round, since its meanders are larger than that. */
static const double least_detour_cell = 60;

typedef struct child {
    int64_t column, row;
} child;

typedef struct pinning {
    const cr_drainage_level *parent, *level;
    uint64_t seed;
    bool has_detours;
} pinning;

static size_t index_of(const pinning *work, child at)
{
    return (size_t)at.row * work->level->box.columns + (size_t)at.column;
}

static uint64_t seed_at(const cr_drainage_params *params, uint32_t depth)
{
    return cr_seed_at(cr_seed_for(params->seed, "pins"), depth);
}

static uint64_t hash_of(uint64_t seed, int64_t x, int64_t z)
{
    return cr_mix(seed + (uint64_t)x + (uint64_t)z * CR_GOLDEN_GAMMA);
}

static int choose_child(uint64_t seed, int64_t x, int64_t z, uint8_t step)
{
    int either = (int)(hash_of(seed, x, z) & 1);
    return (cr_step_x[step] ? cr_step_x[step] > 0 : either) +
           2 * (cr_step_z[step] ? cr_step_z[step] > 0 : either);
}

int cr_pinned_child(const cr_drainage_params *params, uint32_t depth, int64_t x, int64_t z,
                    uint8_t step)
{
    return choose_child(seed_at(params, depth), x, z, step);
}

/* The child that carries a parent's river, or the first that has its water. */
static child outlet_child(const pinning *work, uint32_t column, uint32_t row)
{
    const cr_drainage_level *parent = work->parent;
    size_t index = (size_t)row * parent->box.columns + column;
    child first = {2 * ((int64_t)column - 1), 2 * ((int64_t)row - 1)};
    if (cr_is_water_cell(parent->kind[index])) {
        child at = first;
        for (int i = 1; i < 4 && !cr_is_water_cell(work->level->kind[index_of(work, at)]); i++)
            at = (child){first.column + i % 2, first.row + i / 2};
        return at;
    }
    int pinned = choose_child(work->seed, parent->box.left + column, parent->box.top + row,
                              parent->step[index]);
    return (child){first.column + pinned % 2, first.row + pinned / 2};
}

/* Several rivers may pass through one cell, in any order. */
static void pin(const pinning *work, child at, child next, float height, float area)
{
    static const uint8_t steps[3][3] = {{0, 1, 2}, {3, CR_NO_STEP, 4}, {5, 6, 7}};
    const cr_drainage_level *level = work->level;
    size_t index = index_of(work, at);
    if (cr_is_water_cell(level->kind[index]))
        return;
    bool is_new = level->kind[index] == CR_CELL_LAND;
    level->kind[index] = CR_CELL_RIVER;
    level->height[index] = is_new ? height : CR_MIN(height, level->height[index]);
    level->area[index] = is_new ? area : CR_MAX(area, level->area[index]);
    level->step[index] = steps[next.row - at.row + 1][next.column - at.column + 1];
}

/* The child after `from` on the way to `to`, inside one parent. All its donors agree on it. */
static child next_child(const pinning *work, uint32_t column, uint32_t row, child from, child to)
{
    cr_cell_box box = work->parent->box;
    if (!work->has_detours || from.column == to.column || from.row == to.row ||
        cr_is_water_cell(work->parent->kind[(size_t)row * box.columns + column]))
        return to;
    return hash_of(work->seed, box.left + column, box.top + row) & 2 ? (child){from.column, to.row}
                                                                     : (child){to.column, from.row};
}

static void pin_cell(const pinning *work, uint32_t column, uint32_t row)
{
    const cr_drainage_level *parent = work->parent;
    size_t index = (size_t)row * parent->box.columns + column;
    int x = cr_step_x[parent->step[index]];
    int z = cr_step_z[parent->step[index]];
    size_t receiver = index + (size_t)z * parent->box.columns + (size_t)x;
    child from = outlet_child(work, column, row);
    child to = outlet_child(work, column + (uint32_t)x, row + (uint32_t)z);
    float height = parent->height[index];
    if (llabs(to.column - from.column) > 1 || llabs(to.row - from.row) > 1) {
        child between = {from.column + x, from.row + z};
        child next = next_child(work, column + (uint32_t)x, row + (uint32_t)z, between, to);
        float below = CR_MAX(parent->height[receiver], 0.0F);
        if (index_of(work, next) == index_of(work, to)) {
            pin(work, between, to, (height + below) / 2, parent->area[index]);
        } else {
            pin(work, between, next, (2 * height + below) / 3, parent->area[index]);
            pin(work, next, to, (height + 2 * below) / 3, parent->area[index]);
        }
        to = between;
    }
    pin(work, from, to, height, parent->area[index]);
}

void cr_pin_rivers(const cr_drainage_params *params, const cr_drainage_level *parent,
                   const cr_drainage_level *level)
{
    pinning work = {parent, level, seed_at(params, level->depth),
                    cr_drainage_cell(params, level->depth) >= least_detour_cell};
    for (uint32_t row = 2; row + 2 < parent->box.rows; row++)
        for (uint32_t column = 2; column + 2 < parent->box.columns; column++)
            if (parent->kind[(size_t)row * parent->box.columns + column] == CR_CELL_RIVER)
                pin_cell(&work, column, row);
}

static void inherit_uplift(const cr_drainage_level *parent, const cr_drainage_level *level)
{
    size_t pairs = level->box.columns / 2;
    for (uint32_t row = 0; row < level->box.rows; row++) {
        cr_parents first = cr_parents_of(parent->box, 0, row);
        const float *own = parent->uplift + first.across;
        const float *down = parent->uplift + first.diagonal;
        float *to = level->uplift + (size_t)row * level->box.columns;
        for (size_t i = 0; i < pairs; i++) {
            to[2 * i] = cr_blend_parents(own[i + 1], own[i], down[i + 1], down[i]);
            to[2 * i + 1] = cr_blend_parents(own[i + 1], own[i + 2], down[i + 1], down[i + 2]);
        }
    }
}

/* It takes the least of what each river nearby would leave, so their order does not matter. */
static void flatten_floodplains(const cr_drainage_params *params, const cr_drainage_level *level)
{
    double cells_per_root = floodplain.reach / cr_drainage_cell(params, level->depth);
    double least_root = floodplain.least_cells / cells_per_root;
    float least_area = (float)(least_root * least_root);
    size_t columns = level->box.columns;
    for (size_t i = columns + 1; i + columns + 1 < cr_box_count(level->box); i++) {
        if (level->area[i] <= least_area)
            continue;
        double reach = cells_per_root * sqrt((double)level->area[i]);
        double slack = cr_smoothstep(floodplain.full_cells, floodplain.least_cells, reach);
        float most = floodplain.uplift + (float)(slack * slack) * mountain_uplift;
        for (int step = 0; step <= CR_STEP_COUNT; step++) {
            float *uplift =
                level->uplift + (i + (size_t)cr_step_z[step] * columns + (size_t)cr_step_x[step]);
            *uplift = CR_MIN(*uplift, most);
        }
    }
}

static void raise_hills(const cr_drainage_params *params, const cr_drainage_level *level,
                        const cr_patch_kernels *kernels)
{
    uint64_t seed = cr_seed_at(cr_seed_for(params->seed, "hills"), level->depth);
    cr_cell_box box = level->box;
    float *uplift = level->uplift;
    for (uint32_t row = 0; row < box.rows; row++) {
        double z = (double)(box.top + row) / hills.cells;
        for (uint32_t first = 0; first < box.columns; first += CR_PATCH_BATCH) {
            int count = (int)CR_MIN(box.columns - first, (uint32_t)CR_PATCH_BATCH);
            cr_patch_places places;
            for (int i = 0; i < count; i++) {
                double x = ((double)(box.left + first) + i) / hills.cells;
                places.x[i] = 0.8 * x + 0.6 * z;
                places.z[i] = 0.8 * z - 0.6 * x;
            }
            cr_pad_places(&places, (size_t)count);
            double noise[CR_PATCH_BATCH];
            kernels->noise(seed, &places, 0, noise);
            for (int i = 0; i < count; i++, uplift++) {
                float room = CR_MAX(1 - *uplift / mountain_uplift, 0.0F);
                *uplift *= 1 + room * (float)(hills.gain * cr_smoothstep(-0.2, 0.7, noise[i]));
            }
        }
    }
}

static void lower_basin(const cr_drainage_level *top, int64_t column, int64_t row)
{
    for (int64_t z = CR_MAX(row - BASIN_REACH, 0); z <= row + BASIN_REACH && z < top->box.rows;
         z++) {
        for (int64_t x = CR_MAX(column - BASIN_REACH, 0);
             x <= column + BASIN_REACH && x < top->box.columns; x++) {
            float share = (float)((x - column) * (x - column) + (z - row) * (z - row)) /
                          (float)(BASIN_REACH * BASIN_REACH);
            float *uplift = &top->uplift[z * top->box.columns + x];
            *uplift = CR_MIN(*uplift, plain_uplift + mountain_uplift * share * share);
        }
    }
}

/* It stays within twice the parent's, which has the basins. */
static craton_status read_uplift(const cr_drainage_params *params, const cr_drainage_level *level,
                                 cr_scratch *work, craton_error *error)
{
    size_t count = cr_box_count(level->box);
    float *shares = cr_scratch_allocate(work, count, sizeof *shares, error);
    if (!shares)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_read_cells(params, params->uplift, level->depth, level->box, NULL, count, shares,
                         error));
    for (size_t i = 0; i < count; i++) {
        float share = (float)cr_clamp((double)shares[i], 0, 1);
        float own = plain_uplift + mountain_uplift * share * share;
        level->uplift[i] = level->depth == 0 ? own : CR_MIN(own, 2 * level->uplift[i]);
    }
    return CRATON_OK;
}

craton_status cr_set_uplift(const cr_drainage_params *params, const cr_drainage_level *parent,
                            const cr_drainage_level *level, cr_scratch *work, craton_error *error)
{
    size_t count = cr_box_count(level->box);
    for (size_t i = count; i < count + CR_MAX_LANES; i++)
        level->uplift[i] = 0;
    if (parent)
        inherit_uplift(parent, level);
    if (level->depth <= LAST_UPLIFT_DEPTH)
        CR_TRY(read_uplift(params, level, work, error));
    for (size_t i = 0; i < count && !parent; i++)
        if (level->kind[i] == CR_CELL_LAKE)
            lower_basin(level, (int64_t)(i % level->box.columns),
                        (int64_t)(i / level->box.columns));
    double cell = cr_drainage_cell(params, level->depth);
    if (level->depth >= LAST_UPLIFT_DEPTH && cell >= hills.least_cell)
        raise_hills(params, level, cr_patch_noise_kernels(work->context));
    if (level->depth > LAST_UPLIFT_DEPTH && cell >= floodplain.least_cell)
        flatten_floodplains(params, level);
    return CRATON_OK;
}
