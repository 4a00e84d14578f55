/* Bands of rows erode in place, side by side. Each reads its neighbours' nearest rows from copies
 * taken before the iteration, so the result is that of updating every sample at once. */
#include "heightmap/thermal.h"

#include "core/job.h"
#include "core/maths.h"
#include "core/options.h"
#include "core/simd.h"
#include "heightmap/rescale.h"

#define OPTIONS craton_thermal_options
CR_OPTION_TABLE(thermal, CR_INT(iterations, 20, 0, CR_MAX_THERMAL_ITERATIONS),
                CR_OPTIONAL_DOUBLE(talus, 0, 1e9))
#undef OPTIONS

enum { BAND_ROWS = 64, ROWS_PER_WORKER = 6 };

/* How far a wholly loose sample moves towards its neighbours' mean. At 1 a checkerboard would flip
 * for ever, and near it would ring. */
#define RELAXATION 0.75

typedef struct erosion {
    craton_heightmap *ground;
    const cr_thermal_kernels *kernels;
    cr_thermal_rule rule;
    bool pins_border;
    size_t stride;
    float *worker_rows;
    float *outer_rows; /* For each band, the row before it and the row after it. */
} erosion;

static cr_thermal_rule make_rule(const craton_heightmap *ground, double stable_drop)
{
    double finest = CR_MIN(ground->spacing_x, ground->spacing_z);
    double x = (finest / ground->spacing_x) * (finest / ground->spacing_x);
    double z = (finest / ground->spacing_z) * (finest / ground->spacing_z);
    double rate = RELAXATION / (4 * (x + z));
    return (cr_thermal_rule){(float)stable_drop, (float)(x / 2), (float)(z / 2), (float)(x * rate),
                             (float)(z * rate)};
}

static float *row_of(const craton_heightmap *ground, size_t z)
{
    return cr_heights(ground) + z * ground->width;
}

static void save_outer_rows(const erosion *work, size_t bands)
{
    const craton_heightmap *ground = work->ground;
    for (size_t band = 0; band < bands; band++) {
        size_t before = band > 0 ? band * BAND_ROWS - 1 : 0;
        size_t after = CR_MIN((band + 1) * BAND_ROWS, (size_t)ground->height - 1);
        float *saved = work->outer_rows + 2 * band * ground->width;
        memcpy(saved, row_of(ground, before), ground->width * sizeof *saved);
        memcpy(saved + ground->width, row_of(ground, after), ground->width * sizeof *saved);
    }
}

/* With the edge repeated there is no drop across it, so nothing leaves the map. */
static void pad_row(float *padded, const float *row, size_t width)
{
    padded[0] = row[0];
    memcpy(padded + 1, row, width * sizeof *row);
    padded[width + 1] = row[width - 1];
}

static void store_row(const erosion *work, size_t z, const float *result)
{
    size_t width = work->ground->width;
    if (!work->pins_border)
        memcpy(row_of(work->ground, z), result, width * sizeof *result);
    else if (z > 0 && z + 1 < work->ground->height && width > 2)
        memcpy(row_of(work->ground, z) + 1, result + 1, (width - 2) * sizeof *result);
}

static void rotate_rows(float **rows, size_t count)
{
    float *oldest = rows[0];
    for (size_t i = 1; i < count; i++)
        rows[i - 1] = rows[i];
    rows[count - 1] = oldest;
}

static craton_status erode_band(void *data, size_t band, uint32_t worker, craton_error *error)
{
    (void)error;
    const erosion *work = data;
    size_t width = work->ground->width;
    size_t first = band * BAND_ROWS;
    size_t end = CR_MIN(first + BAND_ROWS, (size_t)work->ground->height);
    const float *outer = work->outer_rows + 2 * band * width;

    float *own = work->worker_rows + work->stride * ROWS_PER_WORKER * worker;
    float *heights[3] = {own, own + work->stride, own + 2 * work->stride};
    float *looseness[2] = {own + 3 * work->stride, own + 4 * work->stride};
    float *result = own + 5 * work->stride;

    pad_row(heights[0], outer, width);
    pad_row(heights[1], row_of(work->ground, first), width);
    work->kernels->loosen(work->rule, heights[0], heights[1], width, looseness[0]);
    for (size_t z = first; z < end; z++) {
        pad_row(heights[2], z + 1 < end ? row_of(work->ground, z + 1) : outer + width, width);
        work->kernels->loosen(work->rule, heights[1], heights[2], width, looseness[1]);
        work->kernels->slide(work->rule, heights, looseness, width, result);
        store_row(work, z, result);
        rotate_rows(heights, 3);
        rotate_rows(looseness, 2);
    }
    return CRATON_OK;
}

craton_status cr_erode_thermal(craton_heightmap *ground, int32_t iterations, double stable_drop,
                               bool pins_border, craton_error *error)
{
    if (iterations == 0)
        return CRATON_OK;
    cr_scratch scratch = {.context = ground->object.context};
    size_t bands = cr_divide_up(ground->height, BAND_ROWS);
    cr_job job = cr_job_begin(scratch.context, "eroding", (uint64_t)iterations * bands);
    erosion work = {.ground = ground,
                    .kernels = cr_thermal_kernel_set(scratch.context),
                    .rule = make_rule(ground, stable_drop),
                    .pins_border = pins_border,
                    .stride = cr_round_up(ground->width + 2 + CR_MAX_LANES, 16)};
    work.worker_rows = cr_scratch_zeros(&scratch, (size_t)job.workers * ROWS_PER_WORKER,
                                        work.stride * sizeof(float), error);
    work.outer_rows =
        cr_scratch_allocate(&scratch, 2 * bands, ground->width * sizeof(float), error);
    craton_status status = work.worker_rows && work.outer_rows ? CRATON_OK : CRATON_ERROR_MEMORY;
    for (int32_t i = 0; i < iterations && status == CRATON_OK; i++) {
        save_outer_rows(&work, bands);
        status = cr_job_run(&job, bands, erode_band, &work, error);
    }
    cr_scratch_release(&scratch);
    return status;
}

static double stable_drop_for(const craton_heightmap *ground, double talus)
{
    if (talus != CRATON_AUTO)
        return talus * CR_MIN(ground->spacing_x, ground->spacing_z);
    cr_height_range range = cr_heightmap_range(ground);
    return CR_DEFAULT_TALUS_SHARE * (range.high - range.low);
}

craton_status craton_heightmap_erode_thermal(craton_heightmap *heightmap,
                                             const craton_thermal_options *options,
                                             craton_error *error)
{
    CR_REQUIRE(heightmap, error);
    craton_thermal_options chosen;
    CR_TRY(cr_options_read(&thermal_table, options, &chosen, error));
    /* On a copy, so that cancelling loses nothing. */
    craton_heightmap *copy = NULL;
    CR_TRY(craton_heightmap_create(heightmap->object.context, cr_heights(heightmap),
                                   heightmap->width, heightmap->height, heightmap->spacing_x,
                                   heightmap->spacing_z, &copy, error));
    craton_status status = cr_erode_thermal(copy, chosen.iterations,
                                            stable_drop_for(copy, chosen.talus), false, error);
    if (status == CRATON_OK)
        memcpy(cr_heights(heightmap), cr_heights(copy), copy->heights->size);
    craton_heightmap_release(copy);
    return status;
}
