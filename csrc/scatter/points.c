/* Poisson-disc sampling by dart throwing, on the whole plane. A cell can hold one point, and a hash
 * gives it CR_DARTS darts. All darts have one order, and a dart is placed unless an earlier one was
 * placed too near it. That is resolved by asking only about the earlier darts round it, and those
 * round them: a chain that dies out within a few cells. A tile whose chain reaches the rim of its
 * margin starts again with twice the margin. So any window gives exactly the plane's own points.
 *
 * There are about 0.66 points to a square spacing, where throwing for ever would give 0.70. */
#include "scatter/points.h"

#include "core/hash.h"
#include "core/job.h"
#include "core/maths.h"
#include "core/number.h"
#include "core/options.h"
#include "scatter/darts.h"

CR_DECLARE_KERNELS(cr_dart_kernels, cr_dart_kernels_for)

/* A unit short of a conflict, so that rounding to doubles cannot break the spacing. */
#define SPACING_UNITS (CR_CONFLICT_UNITS - 1)
#define MOST_SPACINGS_OUT 1e11
#define MOST_CELLS 134217728.0

enum { TILE = 128, FIRST_MARGIN = 12, TILES_AT_ONCE = 16 };

typedef struct plan {
    craton_context *context;
    uint64_t seed;
    double unit;
    const double *area;
    int64_t start[2]; /* In cells, as is the size. */
    size_t size[2];
    size_t tiles_across;
    size_t tile_capacity;

    size_t first_tile; /* Of those being worked on. */
    cr_scatter_point *points;
    size_t counts[TILES_AT_ONCE];
} plan;

/* A tile's cells, with a margin for the chains that leave it. */
typedef struct window {
    const cr_dart_kernels *kernels;
    cr_dart_cell *cells;
    int64_t start[2];
    uint32_t columns;
    uint32_t rows;
    uint32_t margin;
} window;

/* Marks the two outermost rings of a window, whose neighbours are not all in it. */
#define ON_RIM UINT32_MAX

static uint64_t row_seed(const plan *work, const window *view, uint32_t row)
{
    return cr_mix(cr_seed_at(work->seed, (uint64_t)(view->start[1] + row)));
}

static uint64_t cell_hash(uint64_t row, const window *view, uint32_t column)
{
    return cr_mix(row + (uint64_t)(view->start[0] + column) * CR_GOLDEN_GAMMA);
}

static void init_darts(const plan *work, const window *view)
{
    cr_dart_cell *cell = view->cells;
    for (uint32_t j = 0; j < view->rows; j++) {
        uint64_t row = row_seed(work, view, j);
        for (uint32_t i = 0; i < view->columns; i++) {
            uint64_t hash = cell_hash(row, view, i);
            bool is_rim = i < 2 || j < 2 || i + 2 >= view->columns || j + 2 >= view->rows;
            *cell++ = (cr_dart_cell){.live = UINT32_MAX,
                                     .rank = (uint32_t)(hash >> 32),
                                     .first = {(uint16_t)hash, (uint16_t)(hash >> 16)},
                                     .placed = is_rim ? ON_RIM : 0};
        }
    }
}

/* When the first of these darts is thrown. With none, that is after every dart. */
static uint64_t time_of(const cr_dart_cell *cell, uint32_t darts)
{
    return (uint64_t)__builtin_ctzll(darts | (uint64_t)1 << CR_DARTS) << 32 | cell->rank;
}

/* The cell with the earliest live dart among the conflicts and `cell`. Ties go by place. */
static cr_dart_cell *earliest(cr_dart_cell *cell, const cr_dart_conflict *conflicts, uint32_t count)
{
    uint64_t best = time_of(cell, cell->live);
    for (uint32_t i = 0; i < count; i++) {
        cr_dart_cell *other = conflicts[i].cell;
        uint64_t time = time_of(other, other->live & conflicts[i].darts);
        bool is_earlier = time < best + (other < cell);
        best = is_earlier ? time : best;
        cell = is_earlier ? other : cell;
    }
    return cell;
}

/* Places or rules out the cell's first live dart. False if that needs a wider window. Each level of
 * the recursion is an earlier dart, and a depth of n is about as likely as 1 / n!. */
static bool resolve(const window *view, cr_dart_cell *cell)
{
    if (cell->placed == ON_RIM)
        return false;
    int32_t dart = __builtin_ctz(cell->live);
    cr_dart_conflict conflicts[CR_NEIGHBORS];
    uint32_t count = view->kernels->find_conflicts(cell, (ptrdiff_t)view->columns, dart, conflicts);
    for (cr_dart_cell *first; (first = earliest(cell, conflicts, count)) != cell;) {
        if (!resolve(view, first))
            return false;
        if (!(cell->live >> dart & 1))
            return true;
    }
    cell->live = 0;
    cell->placed = (uint32_t)dart + 1;
    for (uint32_t i = 0; i < count; i++)
        conflicts[i].cell->live &= ~conflicts[i].darts;
    return true;
}

/* Early darts go first, over the whole tile, as they rule out most of the rest untested. */
static bool resolve_tile(const window *view)
{
    static const uint32_t passes[] = {0x1, 0x7, UINT32_MAX};
    for (size_t pass = 0; pass < CR_COUNT(passes); pass++) {
        for (uint32_t j = view->margin; j + view->margin < view->rows; j++) {
            cr_dart_cell *row = view->cells + (size_t)j * view->columns;
            for (uint32_t i = view->margin; i + view->margin < view->columns; i++)
                while (row[i].live & passes[pass])
                    if (!resolve(view, &row[i]))
                        return false;
        }
    }
    return true;
}

static size_t collect(const plan *work, const window *view, cr_scatter_point *points)
{
    const double *area = work->area;
    size_t count = 0;
    for (uint32_t j = view->margin; j + view->margin < view->rows; j++) {
        uint64_t row = row_seed(work, view, j);
        for (uint32_t i = view->margin; i + view->margin < view->columns; i++) {
            const cr_dart_cell *cell = &view->cells[(size_t)j * view->columns + i];
            if (!cell->placed)
                continue;
            int32_t dart = (int32_t)cell->placed - 1;
            int64_t east = (view->start[0] + i) * CR_CELL_UNITS + cr_dart_x(cell, dart);
            int64_t south = (view->start[1] + j) * CR_CELL_UNITS + cr_dart_z(cell, dart);
            double x = (double)east * work->unit;
            double z = (double)south * work->unit;
            if (x >= area[0] && z >= area[1] && x < area[2] && z < area[3])
                points[count++] = (cr_scatter_point){x, z, cr_mix(cell_hash(row, view, i))};
        }
    }
    return count;
}

static craton_status fill_tile(void *data, size_t index, uint32_t worker, craton_error *error)
{
    (void)worker;
    plan *work = data;
    size_t tile = work->first_tile + index;
    size_t column = tile % work->tiles_across * TILE;
    size_t row = tile / work->tiles_across * TILE;
    for (uint32_t margin = FIRST_MARGIN;; margin *= 2) {
        window view = {.kernels = cr_dart_kernels_for(work->context),
                       .start = {work->start[0] + (int64_t)column - margin,
                                 work->start[1] + (int64_t)row - margin},
                       .columns = (uint32_t)CR_MIN(work->size[0] - column, TILE) + 2 * margin,
                       .rows = (uint32_t)CR_MIN(work->size[1] - row, TILE) + 2 * margin,
                       .margin = margin};
        view.cells =
            cr_allocate(work->context, (size_t)view.columns * view.rows, sizeof *view.cells, error);
        if (!view.cells)
            return CRATON_ERROR_MEMORY;
        init_darts(work, &view);
        bool is_resolved = resolve_tile(&view);
        if (is_resolved)
            work->counts[index] = collect(work, &view, work->points + index * work->tile_capacity);
        cr_free(view.cells);
        if (is_resolved)
            return CRATON_OK;
    }
}

craton_status cr_scatter_check_area(const double area[4], craton_error *error)
{
    CR_REQUIRE(area, error);
    if (area[0] <= area[2] && area[1] <= area[3])
        return CRATON_OK;
    return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                   "area must be the least x and z and then the greatest, got %s, %s, %s and %s",
                   cr_format_double(area[0]).text, cr_format_double(area[1]).text,
                   cr_format_double(area[2]).text, cr_format_double(area[3]).text);
}

static craton_status check_reach(double spacing, const double area[4], craton_error *error)
{
    CR_TRY(cr_check_range("spacing", spacing, 0.001, 1e6, error));
    CR_TRY(cr_scatter_check_area(area, error));
    double farthest = CR_MIN(spacing * MOST_SPACINGS_OUT, 1e15);
    for (int i = 0; i < 4; i++)
        if (fabs(area[i]) > farthest)
            return CR_FAIL(error, CRATON_ERROR_LIMIT,
                           "area reaches %s, and a spacing of %s can be kept only out to %s",
                           cr_format_double(area[i]).text, cr_format_double(spacing).text,
                           cr_format_double(farthest).text);
    return CRATON_OK;
}

static craton_status lay_out(plan *work, double spacing, craton_error *error)
{
    const double *area = work->area;
    work->unit = spacing / SPACING_UNITS;
    double cell = work->unit * (double)CR_CELL_UNITS;
    double sizes[2];
    for (int axis = 0; axis < 2; axis++) {
        /* A little over, in case the division rounds the wrong way. */
        double first = floor(area[axis] / cell - 0.001);
        sizes[axis] = floor(area[axis + 2] / cell + 0.001) - first + 1;
        work->start[axis] = (int64_t)first;
    }
    if ((sizes[0] + 2 * FIRST_MARGIN) * (sizes[1] + 2 * FIRST_MARGIN) > MOST_CELLS)
        return CR_FAIL(error, CRATON_ERROR_LIMIT,
                       "an area of %s by %s has too many points at a spacing of %s; one call covers"
                       " 8,000 spacings square, so cut it into pieces",
                       cr_format_double(area[2] - area[0]).text,
                       cr_format_double(area[3] - area[1]).text, cr_format_double(spacing).text);
    work->size[0] = (size_t)sizes[0];
    work->size[1] = (size_t)sizes[1];
    work->tiles_across = cr_divide_up(work->size[0], TILE);
    work->tile_capacity = CR_MIN(work->size[0], TILE) * CR_MIN(work->size[1], TILE);
    return CRATON_OK;
}

static craton_status run_tiles(plan *work, size_t tiles, cr_scatter_sink sink, void *user,
                               craton_error *error)
{
    cr_job job = cr_job_begin(work->context, "scattering", tiles);
    for (; work->first_tile < tiles; work->first_tile += TILES_AT_ONCE) {
        size_t count = CR_MIN(tiles - work->first_tile, TILES_AT_ONCE);
        CR_TRY(cr_job_run(&job, count, fill_tile, work, error));
        for (size_t i = 0; i < count; i++)
            CR_TRY(sink(user, work->points + i * work->tile_capacity, work->counts[i], error));
    }
    return CRATON_OK;
}

craton_status cr_scatter_points(craton_context *context, uint64_t seed, double spacing,
                                const double area[4], cr_scatter_sink sink, void *user,
                                craton_error *error)
{
    CR_TRY(check_reach(spacing, area, error));
    return cr_scatter_far_points(context, seed, spacing,
                                 (cr_rect){area[0], area[1], area[2], area[3]}, sink, user, error);
}

craton_status cr_scatter_far_points(craton_context *context, uint64_t seed, double spacing,
                                    cr_rect area, cr_scatter_sink sink, void *user,
                                    craton_error *error)
{
    const double corners[4] = {area.west, area.north, area.east, area.south};
    plan work = {.context = context, .seed = cr_seed_for(seed, "scatter"), .area = corners};
    CR_TRY(lay_out(&work, spacing, error));
    size_t tiles = work.tiles_across * cr_divide_up(work.size[1], TILE);
    work.points = cr_allocate(context, CR_MIN(tiles, TILES_AT_ONCE) * work.tile_capacity,
                              sizeof *work.points, error);
    if (!work.points)
        return CRATON_ERROR_MEMORY;
    craton_status status = run_tiles(&work, tiles, sink, user, error);
    cr_free(work.points);
    return status;
}
