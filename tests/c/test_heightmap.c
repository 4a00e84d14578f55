#include "check.h"

#include <math.h>
#include <stdlib.h>

static craton_status generate_island(craton_context *context, uint32_t width, uint32_t height,
                                     craton_heightmap **ground)
{
    craton_heightmap_options options;
    craton_heightmap_options_init(&options, sizeof options);
    options.island = 1;
    options.erosion = 3;
    options.max = 40;
    craton_field *noise = NULL;
    TRY(craton_field_noise(context, NULL, &noise, &last_error));
    craton_status status =
        craton_heightmap_generate(noise, width, height, &options, ground, &last_error);
    craton_field_release(noise);
    return status;
}

/* Results go into blocks of the exact size, where the sanitizer sees any overrun. */
static craton_status measure(const craton_heightmap *ground)
{
    size_t count = (size_t)craton_heightmap_width(ground) * craton_heightmap_height(ground);
    float *angles = malloc(count * sizeof *angles);
    float *normals = malloc(3 * count * sizeof *normals);
    craton_status status = craton_heightmap_slope(ground, angles, &last_error);
    if (status == CRATON_OK)
        status = craton_heightmap_normal_map(ground, normals, &last_error);
    free(angles);
    free(normals);
    return status;
}

static craton_status work_on(craton_heightmap *ground, craton_heightmap *made[2],
                             craton_buffer **pixels)
{
    static const uint8_t voids[33 * 70] = {7};
    craton_resample_options bicubic;
    craton_resample_options_init(&bicubic, sizeof bicubic);
    bicubic.interpolation = CRATON_INTERPOLATION_BICUBIC;
    uint32_t width = 0;
    uint32_t height = 0;
    TRY(craton_heightmap_set_voids(ground, voids, &last_error));
    TRY(craton_heightmap_erode_thermal(ground, NULL, &last_error));
    TRY(craton_heightmap_rescale(ground, -1, 1, &last_error));
    TRY(craton_heightmap_copy(ground, &made[0], &last_error));
    TRY(craton_heightmap_resample(made[0], 13, 5, &bicubic, &made[1], &last_error));
    CHECK(*(uint8_t *)craton_buffer_data(craton_heightmap_voids(made[1])) == 1);
    TRY(measure(ground));
    return craton_heightmap_preview(ground, NULL, &width, &height, pixels, &last_error);
}

static craton_status use_everything(craton_context *context, uint32_t width, uint32_t height)
{
    craton_heightmap *ground = NULL;
    craton_heightmap *made[2] = {NULL, NULL};
    craton_buffer *pixels = NULL;
    TRY(generate_island(context, width, height, &ground));
    craton_status status = work_on(ground, made, &pixels);
    craton_buffer_release(pixels);
    craton_heightmap_release(made[0]);
    craton_heightmap_release(made[1]);
    craton_heightmap_release(ground);
    return status;
}

static craton_status use_a_small_map(craton_context *context)
{
    return use_everything(context, 11, 9);
}

static void test_odd_sizes(craton_context *context)
{
    for (uint32_t width = 1; width <= 33; width++) {
        CHECK_OK(use_everything(context, width, 1 + width % 3));
        CHECK_OK(use_everything(context, width, 63 + width % 4));
    }
}

static void test_bad_arguments(craton_context *context)
{
    craton_heightmap *ground = NULL;
    craton_heightmap *result = NULL;
    CHECK_FAILS(craton_heightmap_generate(NULL, 4, 4, NULL, &ground, &last_error),
                CRATON_ERROR_ARGUMENT, "field");
    CHECK_FAILS(generate_island(context, 70000, 70000, &ground), CRATON_ERROR_LIMIT, "limit");
    CHECK_FAILS(craton_heightmap_copy(NULL, &result, &last_error), CRATON_ERROR_ARGUMENT, "NULL");
    CHECK_FAILS(craton_heightmap_erode_thermal(NULL, NULL, &last_error), CRATON_ERROR_ARGUMENT,
                "NULL");
    CHECK_OK(craton_heightmap_create(context, NULL, 5, 3, 1, 1, &ground, &last_error));
    CHECK_FAILS(craton_heightmap_rescale(ground, (double)NAN, 1, &last_error),
                CRATON_ERROR_ARGUMENT, "min");
    CHECK_FAILS(craton_heightmap_slope(ground, NULL, &last_error), CRATON_ERROR_ARGUMENT, "angles");
    CHECK_FAILS(craton_heightmap_crop(ground, 0, UINT32_MAX, 2, 2, &result, &last_error),
                CRATON_ERROR_ARGUMENT, "outside");
    CHECK(result == NULL);
    craton_heightmap_release(ground);
}

int main(void)
{
    craton_context *context = new_context(3, CRATON_SIMD_AUTO);
    test_odd_sizes(context);
    test_bad_arguments(context);
    finish_context(context);
    check_survives_faults(use_a_small_map);
    return 0;
}
