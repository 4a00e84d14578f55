/* Steady-state stream power, solved locally. Heights follow from the grades, as shortest paths from
 * the pinned cells, and the grades from the area that drains through each cell, which follows from
 * the heights. Each is a fixed number of Jacobi sweeps, which bounds how far anything reaches. A
 * height is always a neighbour's plus a rise, so there is no pit even before it converges. */
#include "drainage/solve.h"

#include "core/hash.h"
#include "core/simd.h"
#include "drainage/outlets.h"
#include "drainage/sweep_kernels.h"

enum { ROUNDS = 3 };

/* A parent's cell is two steps from a river at most, and so its child five from a pin. */
enum { CHILD_SWEEPS = 6 };

_Static_assert((2 * CR_OUTLET_REACH + 1) * (2 * CR_OUTLET_REACH + 1) <= UINT16_MAX,
               "A count is of the cells within reach of the sweeps");

/* How often streams that stand above their surroundings are lowered, and the share of a cell's
 * width by which each of their steps must still fall. */
enum { SETTLING_SWEEPS = 3 };
static const float least_fall = 5e-4F;

static uint32_t sweeps_at(uint32_t depth)
{
    return depth == 0 ? CR_OUTLET_REACH : CHILD_SWEEPS;
}

uint32_t cr_drainage_halo(uint32_t depth)
{
    return ROUNDS * (2 * sweeps_at(depth) + 1) + SETTLING_SWEEPS + 1;
}

typedef struct solver {
    const cr_drainage_level *level;
    const cr_sweep_kernels *kernels;
    cr_sweep sweep;
    float cell;
    float *pins, *rises, *heights, *damped, *spare;
    uint16_t *steps, *counts, *last_counts;
    uint32_t *streams; /* The indices of pinned rivers' cells. */
} solver;

/* Each sweep spoils one more cell from every edge, so the next can leave those out. */
static const cr_sweep *next_sweep(solver *work)
{
    work->sweep.first += work->sweep.stride + 1;
    work->sweep.width -= 2;
    work->sweep.end -= work->sweep.stride;
    return &work->sweep;
}

static void swap(float **a, float **b)
{
    float *kept = *a;
    *a = *b;
    *b = kept;
}

static void find_heights(solver *work)
{
    work->kernels->set_rises(&work->sweep, work->pins, work->level->uplift, work->damped,
                             work->cell, work->rises);
    for (uint32_t i = 0; i < sweeps_at(work->level->depth); i++) {
        work->kernels->relax(next_sweep(work), i == 0 ? work->pins : work->heights, work->spare);
        swap(&work->heights, &work->spare);
    }
    work->kernels->choose_steps(next_sweep(work), work->heights, work->steps);
}

/* The second sweep adds to just those cells that have two in a row upstream. Unlike a threshold on
 * an area that the sweeps cut short, that holds all the way downstream. */
static void mark_rivers(const solver *work)
{
    uint8_t *kinds = work->level->kind;
    const uint16_t *counts = work->counts;
    const uint16_t *before = work->last_counts;
    const cr_sweep sweep = work->sweep;
    CR_EACH_SWEPT (sweep, 1) {
        int is_new = (kinds[i] == CR_CELL_LAND) & (counts[i] > before[i]);
        kinds[i] = (uint8_t)(kinds[i] + is_new * (CR_CELL_RIVER - CR_CELL_LAND));
    }
}

static void find_areas(solver *work, uint32_t round)
{
    CR_EACH_SWEPT (work->sweep, 1)
        work->counts[i] = 1;
    for (uint32_t i = 0; i < sweeps_at(work->level->depth); i++) {
        uint16_t *next = work->last_counts;
        work->kernels->gather(next_sweep(work), work->steps, work->counts, next);
        work->last_counts = work->counts;
        work->counts = next;
        if (i == 1 && round + 1 == ROUNDS)
            mark_rivers(work);
    }
    if (round + 1 == ROUNDS)
        return;
    /* Undamped, a stream and its neighbour would take each other's water in turn. */
    float share = round == 0 ? 1 : 0.5F;
    CR_EACH_SWEPT (work->sweep, 1)
        work->damped[i] += share * ((float)work->counts[i] - work->damped[i]);
}

/* Ground that drains elsewhere may have been cut down beside a pinned stream, which would be left
 * on a causeway. It sinks to the least mean of two opposite neighbours, but keeps its course. */
static float settled_height(const solver *work, size_t i)
{
    const float *from = work->heights;
    size_t stride = work->sweep.stride;
    float across = CR_MIN(from[i - 1] + from[i + 1], from[i - stride] + from[i + stride]);
    float aslant = CR_MIN(from[i - stride - 1] + from[i + stride + 1],
                          from[i - stride + 1] + from[i + stride - 1]);
    uint8_t step = work->level->step[i];
    size_t receiver = i + (size_t)cr_step_z[step] * stride + (size_t)cr_step_x[step];
    float least = from[receiver] + least_fall * work->cell;
    float mean = CR_MAX(CR_MIN(across, aslant) / 2, least);
    return CR_MIN(from[i], mean);
}

static void settle_streams(solver *work)
{
    const cr_sweep *sweep = next_sweep(work);
    size_t count = 0;
    CR_EACH_SWEPT (*sweep, 1) {
        work->streams[count] = (uint32_t)i;
        count += (size_t)(work->pins[i] < CR_UNREACHED) & (work->level->kind[i] == CR_CELL_RIVER);
    }
    for (uint32_t round = 0; round < SETTLING_SWEEPS; round++) {
        for (size_t k = 0; k < count; k++)
            work->spare[k] = settled_height(work, work->streams[k]);
        for (size_t k = 0; k < count; k++)
            work->heights[work->streams[k]] = work->spare[k];
    }
}

static void fill_jitter(uint64_t seed, cr_cell_box box, uint32_t *jitter)
{
    for (uint32_t row = 0; row < box.rows; row++) {
        uint64_t row_seed = cr_seed_at(seed, (uint64_t)(box.top + row));
        for (uint32_t column = 0; column < box.columns; column++)
            *jitter++ = (uint32_t)cr_mix(row_seed + (uint64_t)(box.left + column));
    }
}

static craton_status begin(const cr_drainage_params *params, cr_scratch *memory, solver *work,
                           craton_error *error)
{
    const cr_drainage_level *level = work->level;
    size_t count = cr_box_count(level->box);
    size_t padded = count + 2 * (size_t)CR_MAX_LANES;
    float *maps = cr_scratch_zeros(memory, padded, 5 * sizeof *maps, error);
    uint16_t *shorts = maps ? cr_scratch_zeros(memory, padded, 3 * sizeof *shorts, error) : NULL;
    uint32_t *words = shorts ? cr_scratch_allocate(memory, count, 2 * sizeof *words, error) : NULL;
    if (!words)
        return CRATON_ERROR_MEMORY;
    float **targets[] = {&work->pins, &work->rises, &work->heights, &work->damped, &work->spare};
    for (size_t i = 0; i < CR_COUNT(targets); i++)
        *targets[i] = maps + i * padded;
    work->steps = shorts;
    work->counts = shorts + padded;
    work->last_counts = shorts + 2 * padded;
    work->streams = words + count;
    fill_jitter(cr_seed_at(cr_seed_for(params->seed, "steps"), level->depth), level->box, words);
    for (size_t i = 0; i < count; i++) {
        const float by_kind[] = {
            [CR_CELL_LAND] = CR_UNREACHED, [CR_CELL_RIVER] = level->height[i], [CR_CELL_LAKE] = 0};
        work->pins[i] = by_kind[level->kind[i]];
        work->damped[i] = 1;
    }
    work->sweep = (cr_sweep){0, count, level->box.columns, level->box.columns, words, work->rises};
    return CRATON_OK;
}

craton_status cr_solve_drainage(const cr_drainage_params *params, const cr_drainage_level *level,
                                cr_scratch *work, craton_error *error)
{
    solver solving = {.level = level,
                      .kernels = cr_drainage_kernels(work->context),
                      .cell = (float)cr_drainage_cell(params, level->depth)};
    CR_TRY(begin(params, work, &solving, error));
    for (uint32_t round = 0; round < ROUNDS; round++) {
        find_heights(&solving);
        find_areas(&solving, round);
    }
    settle_streams(&solving);
    float cell_area = solving.cell * solving.cell / 1e6F;
    CR_EACH_SWEPT (solving.sweep, 1) {
        if (!cr_is_water_cell(level->kind[i]))
            level->height[i] = solving.heights[i];
        if (solving.pins[i] < CR_UNREACHED)
            continue;
        level->area[i] = (float)solving.counts[i] * cell_area;
        level->step[i] = (uint8_t)solving.steps[i];
    }
    return CRATON_OK;
}
