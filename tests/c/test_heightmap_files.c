#include "check.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static const char grid[] = "ncols 3\nnrows 2\ncellsize 30\nnodata_value -9\n10 -9 20\n10 15 20";
static const char grey_map[] = "P2 2 1 4 1 3";

static craton_status decode(craton_context *context, const void *bytes, size_t size)
{
    /* A copy of the exact size, so that the sanitizer sees any read past the end. */
    void *copy = malloc(size + (size == 0));
    CHECK(copy);
    memcpy(copy, bytes, size);
    craton_heightmap *map = NULL;
    craton_status status =
        craton_heightmap_decode(context, copy, size, NULL, NULL, &map, &last_error);
    CHECK((status == CRATON_OK) == (map != NULL));
    craton_heightmap_release(map);
    free(copy);
    return status;
}

static craton_status save_and_read(craton_context *context, const char *path)
{
    craton_heightmap *map = NULL;
    TRY(craton_heightmap_decode(context, grid, strlen(grid), NULL, NULL, &map, &last_error));
    craton_status status = craton_heightmap_save(map, path, NULL, &last_error);
    craton_heightmap_release(map);
    TRY(status);

    /* The metres, the void and a headerless file's 3 x 2 come from the note beside it. */
    TRY(craton_heightmap_read(context, path, NULL, &map, &last_error));
    const float *heights = craton_buffer_data(craton_heightmap_heights(map));
    CHECK(craton_heightmap_height(map) == 2 && heights[1] > 14.999F && heights[1] < 15.001F);
    CHECK(craton_heightmap_spacing_x(map) == 30 && craton_heightmap_is_elevation(map));
    CHECK(((const uint8_t *)craton_buffer_data(craton_heightmap_voids(map)))[1] == 1);
    craton_heightmap_release(map);
    return CRATON_OK;
}

static craton_status use_every_path(craton_context *context)
{
    TRY(decode(context, grey_map, strlen(grey_map)));
    TRY(save_and_read(context, "files.png"));
    TRY(save_and_read(context, "files.r16"));
    TRY(save_and_read(context, "files.npy"));
    return save_and_read(context, "files.r32");
}

static void test_a_png_cut_anywhere_is_refused(craton_context *context)
{
    const uint8_t pixels[] = {1, 2, 3, 4, 5, 6};
    craton_buffer *png = NULL;
    CHECK_OK(craton_picture_encode(context, pixels, 3, 2, 1, &png, &last_error));
    for (size_t size = 0; size < craton_buffer_size(png); size++)
        CHECK(decode(context, craton_buffer_data(png), size) == CRATON_ERROR_FORMAT);
    CHECK_OK(decode(context, craton_buffer_data(png), craton_buffer_size(png)));
    craton_buffer_release(png);
    for (size_t size = 0; size < strlen(grid) - 1; size++)
        CHECK(decode(context, grid, size) == CRATON_ERROR_FORMAT);
}

static void test_bad_arguments(craton_context *context)
{
    craton_heightmap *map = NULL;
    CHECK_FAILS(craton_heightmap_read(context, "absent.png", NULL, &map, &last_error),
                CRATON_ERROR_FILE, "absent.png");
    CHECK(last_error.system_code == ENOENT);
    CHECK_FAILS(craton_heightmap_read(context, NULL, NULL, &map, &last_error),
                CRATON_ERROR_ARGUMENT, "path");
    CHECK_FAILS(decode(context, "II*\0", 4), CRATON_ERROR_FORMAT, "does not decode TIFF");
    craton_samples samples = {.struct_size = sizeof samples, .data = grid, .width = 1, .height = 1};
    CHECK_FAILS(craton_heightmap_from_samples(context, &samples, NULL, &map, &last_error),
                CRATON_ERROR_ARGUMENT, "channels");
    CHECK_FAILS(craton_picture_save(context, (const uint8_t *)grid, 1, 1, 1, "a.jpg", &last_error),
                CRATON_ERROR_ARGUMENT, ".png");
}

int main(void)
{
    craton_context *context = new_context(2, CRATON_SIMD_AUTO);
    test_a_png_cut_anywhere_is_refused(context);
    test_bad_arguments(context);
    finish_context(context);
    check_survives_faults(use_every_path);

    const char *const written[] = {"files.png", "files.png.json", "files.r16", "files.r16.json",
                                   "files.r32", "files.r32.json", "files.npy", "files.npy.json"};
    for (size_t i = 0; i < sizeof written / sizeof *written; i++)
        CHECK(remove(written[i]) == 0);
    return 0;
}
