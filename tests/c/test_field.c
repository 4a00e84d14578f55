#include "check.h"

#include <math.h>
#include <stdlib.h>

static const char recipe[] =
    "{\"kind\": \"field\", \"version\": 1, \"output\": \"land\", \"nodes\": ["
    "{\"id\": \"hills\", \"op\": \"noise\", \"type\": \"perlin\", \"fractal\": \"ridged\"},"
    "{\"id\": \"road\", \"op\": \"distance\", \"points\": [[0, 0], [9, 4], [20, -3]]},"
    "{\"id\": \"dip\", \"op\": \"curve\", \"inputs\": [\"road\"], \"points\": [[0, 0], [5, 1]]},"
    "{\"id\": \"cut\", \"op\": \"lerp\", \"inputs\": [-1, \"hills\", \"dip\"]},"
    "{\"id\": \"land\", \"op\": \"warp\", \"inputs\": [\"cut\"], \"amplitude\": 4}]}";

static bool same_bits(const float *a, const float *b, size_t count)
{
    return count == 0 || memcmp((const void *)a, (const void *)b, count * sizeof *a) == 0;
}

/* Every array has its exact size, so that the sanitizer sees one element too many. */
static void check_width(const craton_field *field, uint32_t width)
{
    enum { ROWS = 3 };
    size_t count = (size_t)width * ROWS;
    float *grid = count ? malloc(count * sizeof *grid) : NULL;
    float *points = count ? malloc(count * sizeof *points) : NULL;
    double *axes[3];
    for (int axis = 0; axis < 3; axis++)
        axes[axis] = count ? malloc(count * sizeof(double)) : NULL;
    for (size_t i = 0; i < count; i++) {
        size_t row = i / width;
        axes[0][i] = ((double)(i % width) - 5) * 7.7;
        axes[1][i] = ((double)row - 1) * 31.1;
        axes[2][i] = 4 * 0.7;
    }
    const int64_t start[3] = {-5, -1, 4};
    const double step[3] = {7.7, 31.1, 0.7};
    CHECK_OK(craton_field_grid(field, width, ROWS, start, step, grid, &last_error));
    CHECK_OK(craton_field_points(field, axes[0], axes[1], count, points, &last_error));
    CHECK(same_bits(grid, points, count));
    CHECK_OK(craton_field_grid3(field, width, ROWS, 1, start, step, grid, &last_error));
    CHECK_OK(craton_field_points3(field, axes[0], axes[1], axes[2], count, points, &last_error));
    CHECK(same_bits(grid, points, count));
    free(grid);
    free(points);
    for (int axis = 0; axis < 3; axis++)
        free(axes[axis]);
}

static void check_odd_widths(craton_context *context)
{
    for (craton_noise_type type = 0; type <= CRATON_NOISE_CELLULAR + 1; type++) {
        craton_noise_options options;
        craton_noise_options_init(&options, sizeof options);
        options.type = type;
        options.fractal = CRATON_FRACTAL_FBM;
        craton_field *field = NULL;
        if (type <= CRATON_NOISE_CELLULAR)
            CHECK_OK(craton_field_noise(context, &options, &field, &last_error));
        else
            CHECK_OK(craton_field_from_json(context, recipe, strlen(recipe), &field, &last_error));
        for (uint32_t width = 0; width <= 33; width++)
            check_width(field, width);
        check_width(field, 257);
        craton_field_release(field);
    }
}

static void test_odd_widths_at_every_level(void)
{
    for (craton_simd simd = CRATON_SIMD_SCALAR; simd <= CRATON_SIMD_WASM; simd++) {
        craton_context_options options;
        craton_context_options_init(&options, sizeof options);
        options.simd = simd;
        craton_context *context = NULL;
        if (craton_context_create(&options, NULL, &context, NULL) != CRATON_OK) {
            CHECK(simd != CRATON_SIMD_SCALAR);
            continue;
        }
        check_odd_widths(context);
        finish_context(context);
    }
}

static void test_bad_input_is_named(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    craton_noise_options options;
    craton_noise_options_init(&options, sizeof options);
    craton_field *field = NULL;
    const craton_status bad = CRATON_ERROR_ARGUMENT;

    options.octaves = 39;
    CHECK_FAILS(craton_field_noise(context, &options, &field, &last_error), bad,
                "octaves must be 1 to 24, got 39");
    CHECK(craton_field_noise(context, &options, &field, NULL) == bad && field == NULL);
    options.octaves = 3;
    options.frequency = (double)NAN;
    CHECK_FAILS(craton_field_noise(context, &options, &field, &last_error), bad, "got NaN");
    options.struct_size = 0;
    CHECK_FAILS(craton_field_noise(context, &options, &field, &last_error), bad, "options_init");
    CHECK_FAILS(craton_field_noise(NULL, NULL, &field, &last_error), bad, "context");
    CHECK_FAILS(craton_field_coordinate(context, 3, &field, &last_error), bad, "axis");

    CHECK_OK(craton_field_noise(context, NULL, &field, &last_error));
    const craton_field *inputs[2] = {field, NULL};
    craton_field *sum = NULL;
    CHECK_FAILS(craton_field_apply(CRATON_OPERATION_ADD, inputs, 2, &sum, &last_error), bad,
                "NULL");
    CHECK_FAILS(craton_field_apply(CRATON_OPERATION_ADD, inputs, 1, &sum, &last_error), bad,
                "2 in");
    CHECK_FAILS(craton_field_apply(-1, inputs, 1, &sum, &last_error), bad, "operation");
    CHECK_FAILS(craton_field_grid(field, 4, 4, NULL, NULL, NULL, &last_error), bad, "values");
    float value = 0;
    CHECK_FAILS(craton_field_grid(field, UINT32_MAX, UINT32_MAX, NULL, NULL, &value, &last_error),
                CRATON_ERROR_LIMIT, "limit");
    craton_field_release(field);
    finish_context(context);
}

/* A program built against an older header knows only the front of the struct. */
static void test_short_options_get_the_later_defaults(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    size_t old_size = offsetof(craton_noise_options, frequency);
    void *old = malloc(old_size);
    craton_noise_options_init(old, old_size);
    craton_field *fields[2];
    float values[2][16];
    for (int i = 0; i < 2; i++) {
        CHECK_OK(craton_field_noise(context, i ? old : NULL, &fields[i], &last_error));
        CHECK_OK(craton_field_grid(fields[i], 4, 4, NULL, NULL, values[i], &last_error));
        craton_field_release(fields[i]);
    }
    CHECK(same_bits(values[0], values[1], 16));
    free(old);
    finish_context(context);
}

static void test_every_cut_of_a_recipe_is_refused(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    for (size_t size = 1; size < strlen(recipe); size++) {
        char *cut = malloc(size);
        memcpy(cut, recipe, size);
        craton_field *field = NULL;
        CHECK(craton_field_from_json(context, cut, size, &field, NULL) == CRATON_ERROR_FORMAT);
        free(cut);
    }
    finish_context(context);
}

static craton_status build_and_read(craton_context *context, craton_field **fields,
                                    craton_buffer **json)
{
    static float values[200 * 200];
    const float heights[6] = {0, 1, 2, 3, 4, 5};
    const double x[3] = {1, 2, 3};
    TRY(craton_field_from_json(context, recipe, strlen(recipe), &fields[0], &last_error));
    TRY(craton_field_samples(context, heights, 3, 2, NULL, &fields[1], &last_error));
    TRY(craton_field_at(fields[1], fields[0], NULL, NULL, &fields[2], &last_error));
    TRY(craton_field_to_json(fields[2], json, &last_error));
    TRY(craton_field_from_json(context, craton_buffer_data(*json), craton_buffer_size(*json),
                               &fields[3], &last_error));
    TRY(craton_field_points3(fields[3], x, x, x, 3, values, &last_error));
    return craton_field_grid(fields[3], 200, 200, NULL, NULL, values, &last_error);
}

static craton_status use_fields(craton_context *context)
{
    craton_field *fields[4] = {NULL};
    craton_buffer *json = NULL;
    craton_status status = build_and_read(context, fields, &json);
    for (int i = 0; i < 4; i++)
        craton_field_release(fields[i]);
    craton_buffer_release(json);
    return status;
}

static void run_backwards(void *user, uint32_t count, craton_task task, void *task_data)
{
    *(uint32_t *)user = count;
    while (count-- > 0)
        task(task_data, count);
}

static void test_an_engines_jobs_and_cancellation(void)
{
    static float values[2][300 * 300];
    uint32_t task_count = 0;
    craton_hooks hooks = {
        .struct_size = sizeof hooks, .user = &task_count, .parallel_for = run_backwards};
    craton_context_options options;
    craton_context_options_init(&options, sizeof options);
    options.threads = 3;
    for (int i = 0; i < 2; i++) {
        craton_context *context = NULL;
        craton_field *field = NULL;
        CHECK_OK(craton_context_create(&options, i ? &hooks : NULL, &context, &last_error));
        CHECK_OK(craton_field_noise(context, NULL, &field, &last_error));
        craton_context_set_cancelled(context, 1);
        CHECK(craton_field_grid(field, 300, 300, NULL, NULL, values[i], NULL) == CRATON_CANCELLED);
        craton_context_set_cancelled(context, 0);
        craton_context_release(context); /* The field keeps it alive. */
        CHECK_OK(craton_field_grid(field, 300, 300, NULL, NULL, values[i], &last_error));
        craton_field_release(field);
    }
    CHECK(task_count == 3 && same_bits(values[0], values[1], 300 * 300));
}

int main(void)
{
    test_odd_widths_at_every_level();
    test_bad_input_is_named();
    test_short_options_get_the_later_defaults();
    test_every_cut_of_a_recipe_is_refused();
    test_an_engines_jobs_and_cancellation();
    check_survives_faults(use_fields);
    return 0;
}
