/* Presets, shaping, edits and the terrain's recipe, through the public headers. */
#include "check.h"
#include "system.h"

static craton_status shape(craton_context *context, craton_field *fields[3])
{
    const double path[] = {0, -5, 0, 50, -7, 10, 90, -9, -30};
    TRY(craton_field_hills(context, NULL, &fields[0], &last_error));
    TRY(craton_field_carve_valley(fields[0], path, 3, 3, NULL, &fields[1], &last_error));
    return craton_field_flatten_arena(fields[1], NULL, &fields[2], &last_error);
}

static craton_status shaping(craton_context *context)
{
    craton_field *fields[3] = {NULL};
    craton_status status = shape(context, fields);
    for (int i = 0; i < 3; i++)
        craton_field_release(fields[i]);
    return status;
}

static void test_presets_need_no_options(craton_context *context)
{
    craton_field *fields[4];
    CHECK_OK(craton_field_mountains(context, NULL, &fields[0], &last_error));
    CHECK_OK(craton_field_dunes(context, NULL, &fields[1], &last_error));
    CHECK_OK(craton_field_archipelago(context, NULL, &fields[2], &last_error));
    CHECK_OK(craton_field_canyons(context, NULL, &fields[3], &last_error));
    for (int i = 0; i < 4; i++) {
        float heights[64];
        CHECK_OK(craton_field_grid(fields[i], 8, 8, (const int64_t[]){-1000000000, 7},
                                   (const double[]){999, 999}, heights, &last_error));
        CHECK(memcmp((const char *)heights, (const char *)(heights + 32), sizeof heights / 2) != 0);
        craton_field_release(fields[i]);
    }
    CHECK_FAILS(craton_field_hills(NULL, NULL, fields, &last_error), CRATON_ERROR_ARGUMENT, "NULL");
}

typedef struct level {
    craton_field *field;
    craton_terrain *terrain;
    craton_buffer *json;
    craton_terrain *again;
} level;

static craton_status edit_and_rebuild(craton_context *context, level *made)
{
    const double x[] = {0, -40, 1e12}, z[] = {0, 16, -1e12};
    TRY(craton_field_constant(context, 10, &made->field, &last_error));
    TRY(craton_terrain_create(made->field, NULL, &made->terrain, &last_error));
    TRY(craton_terrain_color_ground(made->terrain, NULL, &last_error));
    TRY(craton_terrain_add_layer(made->terrain, made->field, NULL, &last_error));
    craton_brush_options brush;
    craton_brush_options_init(&brush, sizeof brush);
    for (brush.brush = CRATON_BRUSH_LOWER; brush.brush <= CRATON_BRUSH_CRATER; brush.brush++) {
        size_t before = craton_terrain_edit_count(made->terrain);
        craton_status status = craton_terrain_edit(made->terrain, x, z, 3, &brush, &last_error);
        CHECK(craton_terrain_edit_count(made->terrain) == before + (status == CRATON_OK ? 3 : 0));
        TRY(status);
    }
    TRY(craton_terrain_to_json(made->terrain, &made->json, &last_error));
    TRY(craton_terrain_from_json(context, craton_buffer_data(made->json),
                                 craton_buffer_size(made->json), &made->again, &last_error));
    double heights[3];
    TRY(craton_terrain_surface(made->again, x, z, 3, 0, heights, NULL, &last_error));
    CHECK(heights[0] == 6 && heights[1] == 6 && heights[2] == 6);
    return CRATON_OK;
}

static void release_level(level *made)
{
    craton_terrain_release(made->again);
    craton_buffer_release(made->json);
    craton_terrain_release(made->terrain);
    craton_field_release(made->field);
}

static craton_status editing(craton_context *context)
{
    level made = {0};
    craton_status status = edit_and_rebuild(context, &made);
    release_level(&made);
    return status;
}

static void *keep_editing(void *terrain)
{
    for (int i = 0; i < 3000; i++)
        CHECK_OK(craton_terrain_edit(terrain, &(double){i}, &(double){5}, 1, NULL, NULL));
    return NULL;
}

static void test_building_while_another_thread_edits(craton_context *context)
{
    level made = {0};
    CHECK_OK(edit_and_rebuild(context, &made));
    test_thread editor = {.run = keep_editing, .data = made.terrain};
    start_thread(&editor);
    for (int i = 0; i < 40; i++) {
        craton_chunk *chunk = NULL;
        CHECK_OK(craton_terrain_chunk(made.terrain, &(craton_chunk_spec){.x = i}, &chunk, NULL));
        craton_chunk_release(chunk);
    }
    join_thread(&editor);
    CHECK(craton_terrain_edit_count(made.terrain) == 3009);
    release_level(&made);
}

static void test_a_cut_recipe_is_refused(craton_context *context)
{
    level made = {0};
    CHECK_OK(edit_and_rebuild(context, &made));
    const char *text = craton_buffer_data(made.json);
    for (size_t size = 0; size <= (size_t)(strrchr(text, '}') - text); size++) {
        craton_terrain *cut = NULL;
        CHECK(craton_terrain_from_json(context, text, size, &cut, NULL) == CRATON_ERROR_FORMAT);
        CHECK(!cut);
    }
    release_level(&made);
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    test_presets_need_no_options(context);
    test_building_while_another_thread_edits(context);
    test_a_cut_recipe_is_refused(context);
    finish_context(context);
    check_survives_faults(shaping);
    check_survives_faults(editing);
    return 0;
}
