/* A separable filter: each new row is blended from old rows, then filtered along its length. */
#include "heightmap/resample.h"

#include "core/maths.h"
#include "core/options.h"
#include "heightmap/rows.h"

#include <string.h>

#define OPTIONS craton_resample_options
CR_OPTION_TABLE(resample,
                CR_CHOICE(interpolation, CRATON_INTERPOLATION_BILINEAR, cr_interpolation_names))
#undef OPTIONS

/* The run of old samples that makes one new sample, along one axis. */
typedef struct filter {
    uint32_t first;
    uint32_t count;
    double *weights;
} filter;

typedef struct resampling {
    const craton_heightmap *source;
    craton_heightmap *target;
    filter *columns;
    filter *rows;
    double *blended; /* One old row's length for each worker. */
} resampling;

/* Adds up interpolated readings under a tent that reaches `reach` samples each way. Unlike a
 * widened kernel, this keeps a plane a plane at any ratio. One reading a side is plain
 * interpolation. */
static void weigh_tent(filter *made, double center, double reach, int32_t readings, uint32_t size,
                       craton_interpolation interpolation)
{
    for (int32_t i = 1 - readings; i < readings; i++) {
        double offset = (double)i / readings;
        double share = (1 - fabs(offset)) / readings;
        cr_taps taps =
            cr_grid_taps(center + offset * reach, size, interpolation, CRATON_EDGE_CLAMP);
        if (made->count == 0)
            made->first = taps.index[0];
        for (uint32_t tap = 0; tap < taps.count; tap++) {
            uint32_t place = taps.index[tap] - made->first;
            made->weights[place] += share * taps.weight[tap];
            made->count = place + 1;
        }
    }
}

static filter *make_filters(uint32_t from, uint32_t to, craton_interpolation interpolation,
                            cr_scratch *work, craton_error *error)
{
    double gaps = CR_MAX(to - 1, 1);
    double ratio = (from - 1) / gaps;
    bool averages = interpolation != CRATON_INTERPOLATION_NEAREST && ratio > 1;
    int32_t readings = averages ? (int32_t)(ratio + 0.5) : 1;
    size_t longest = 2 * (size_t)readings + 6;
    double *weights = cr_scratch_zeros(work, to, longest * sizeof *weights, error);
    filter *filters = weights ? cr_scratch_zeros(work, to, sizeof *filters, error) : NULL;
    for (uint32_t i = 0; filters && i < to; i++) {
        bool is_edge = i == 0 || i == to - 1;
        filters[i].weights = weights + i * longest;
        weigh_tent(&filters[i], (double)i * (from - 1) / gaps, ratio, is_edge ? 1 : readings, from,
                   interpolation);
    }
    return filters;
}

static void resample_heights(const resampling *plan, uint32_t z, double *blended)
{
    const filter *down = &plan->rows[z];
    size_t width = plan->source->width;
    memset(blended, 0, width * sizeof *blended);
    for (uint32_t i = 0; i < down->count; i++) {
        const float *row = cr_heights(plan->source) + (down->first + i) * width;
        double weight = down->weights[i];
        for (size_t x = 0; x < width; x++)
            blended[x] += weight * (double)row[x];
    }
    float *heights = cr_heights(plan->target) + (size_t)z * plan->target->width;
    for (uint32_t x = 0; x < plan->target->width; x++) {
        const filter *along = &plan->columns[x];
        double sum = 0;
        for (uint32_t i = 0; i < along->count; i++)
            sum += along->weights[i] * blended[along->first + i];
        heights[x] = (float)cr_clamp(sum, -CR_MAX_MAGNITUDE, CR_MAX_MAGNITUDE);
    }
}

static bool draws_on(const filter *blend, uint32_t i)
{
    return fabs(blend->weights[i]) > 1e-9; /* Anything less is the rounding of a position. */
}

static void resample_voids(const resampling *plan, uint32_t z, uint8_t *touched)
{
    const filter *down = &plan->rows[z];
    size_t width = plan->source->width;
    memset(touched, 0, width);
    for (uint32_t i = 0; i < down->count; i++) {
        const uint8_t *row = (uint8_t *)plan->source->voids->data + (down->first + i) * width;
        if (draws_on(down, i))
            for (size_t x = 0; x < width; x++)
                touched[x] |= row[x];
    }
    uint8_t *voids = (uint8_t *)plan->target->voids->data + (size_t)z * plan->target->width;
    for (uint32_t x = 0; x < plan->target->width; x++) {
        const filter *along = &plan->columns[x];
        bool is_void = false;
        for (uint32_t i = 0; i < along->count; i++)
            is_void |= touched[along->first + i] && draws_on(along, i);
        voids[x] = is_void;
    }
}

static void resample_row(const void *data, uint32_t z, uint32_t worker)
{
    const resampling *plan = data;
    double *blended = plan->blended + (size_t)worker * plan->source->width;
    resample_heights(plan, z, blended);
    if (plan->target->voids)
        resample_voids(plan, z, (uint8_t *)blended);
}

static craton_status resample(resampling *plan, craton_interpolation interpolation,
                              cr_scratch *work, craton_error *error)
{
    const craton_heightmap *source = plan->source;
    const craton_heightmap *target = plan->target;
    size_t row_cost = cr_divide_up(source->height, target->height) * source->width + target->width;
    cr_rows rows = cr_rows_begin(work->context, "resampling", target->height, row_cost);
    plan->columns = make_filters(source->width, target->width, interpolation, work, error);
    plan->rows = make_filters(source->height, target->height, interpolation, work, error);
    plan->blended =
        cr_scratch_allocate(work, rows.job.workers, source->width * sizeof(double), error);
    if (!plan->columns || !plan->rows || !plan->blended)
        return CRATON_ERROR_MEMORY;
    return cr_rows_run(&rows, resample_row, plan, error);
}

craton_status cr_heightmap_resample(const craton_heightmap *source, craton_heightmap *target,
                                    craton_interpolation interpolation, craton_error *error)
{
    cr_scratch work = {.context = source->object.context};
    resampling plan = {.source = source, .target = target};
    craton_status status = resample(&plan, interpolation, &work, error);
    cr_scratch_release(&work);
    return status;
}

static craton_status fill_resampled(const craton_heightmap *source, craton_heightmap *target,
                                    craton_interpolation interpolation, craton_error *error)
{
    if (source->voids)
        CR_TRY(cr_buffer_create(source->object.context, cr_heightmap_count(target), 1,
                                &target->voids, error));
    CR_TRY(cr_heightmap_resample(source, target, interpolation, error));
    cr_heightmap_drop_empty_voids(target);
    return CRATON_OK;
}

/* A single sample has no extent to keep, so it is repeated at its own spacing. */
static double new_spacing(double spacing, uint32_t from, uint32_t to)
{
    return from == 1 || from == to ? spacing : spacing * (from - 1) / (to - 1);
}

craton_status craton_heightmap_resample(const craton_heightmap *heightmap, uint32_t width,
                                        uint32_t height, const craton_resample_options *options,
                                        craton_heightmap **result, craton_error *error)
{
    CR_REQUIRE_RESULT(result, error);
    craton_resample_options chosen;
    CR_TRY(cr_options_read(&resample_table, options, &chosen, error));
    CR_TRY(cr_grid_check_size(width, height, error));
    CR_TRY(cr_heightmap_check(heightmap, error));
    if ((width == 1 && heightmap->width > 1) || (height == 1 && heightmap->height > 1))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "it takes at least 2 samples each way to span the ground, got %u x %u",
                       width, height);
    craton_heightmap *made = NULL;
    CR_TRY(cr_heightmap_create(heightmap->object.context, width, height,
                               new_spacing(heightmap->spacing_x, heightmap->width, width),
                               new_spacing(heightmap->spacing_z, heightmap->height, height), &made,
                               error));
    made->is_elevation = heightmap->is_elevation;
    craton_status status = fill_resampled(heightmap, made, chosen.interpolation, error);
    return cr_heightmap_deliver(status, made, result);
}
