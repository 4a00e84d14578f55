#include "check.h"

#include <math.h>

static const double AREA[4] = {-20, -10, 15, 12};

static craton_status make_terrain(craton_context *context, craton_field **field,
                                  craton_terrain **terrain)
{
    craton_terrain_options options;
    craton_terrain_options_init(&options, sizeof options);
    options.resolution = 8;
    TRY(craton_field_noise(context, NULL, field, &last_error));
    return craton_terrain_create(*field, &options, terrain, &last_error);
}

static craton_status on_every_ground(craton_context *context)
{
    craton_field *field = NULL;
    craton_terrain *terrain = NULL;
    craton_heightmap *map = NULL;
    craton_chunk *chunk = NULL;
    craton_scatter *found[4] = {NULL};
    craton_error *error = &last_error;
    craton_status status = make_terrain(context, &field, &terrain);
    if (status == CRATON_OK)
        status = craton_scatter_create(context, 1, AREA, field, NULL, &found[0], error);
    if (status == CRATON_OK)
        status = craton_heightmap_create(context, NULL, 3, 2, 9, 9, &map, error);
    if (status == CRATON_OK)
        status = craton_heightmap_scatter(map, 0, 2, NULL, NULL, NULL, NULL, &found[1], error);
    if (status == CRATON_OK)
        status = craton_terrain_scatter(terrain, 1, 3, AREA, NULL, NULL, &found[2], error);
    if (status == CRATON_OK)
        status = craton_terrain_chunk(terrain, &(craton_chunk_spec){.x = -1}, &chunk, error);
    if (status == CRATON_OK)
        status = craton_terrain_scatter_chunk(terrain, chunk, 9, NULL, NULL, &found[3], error);
    for (int i = 0; i < 4; i++)
        craton_scatter_release(found[i]);
    craton_chunk_release(chunk);
    craton_heightmap_release(map);
    craton_terrain_release(terrain);
    craton_field_release(field);
    return status;
}

static craton_status walk_on_grass(craton_context *context)
{
    craton_field *field = NULL;
    craton_terrain *terrain = NULL;
    craton_grass *grass = NULL;
    craton_grass_options options;
    craton_grass_options_init(&options, sizeof options);
    options.count = 700;
    craton_status status = make_terrain(context, &field, &terrain);
    if (status == CRATON_OK)
        status = craton_grass_create(terrain, field, &options, NULL, &grass, &last_error);
    craton_terrain_release(terrain);
    craton_field_release(field);
    const double walk[] = {0, -3, 1e12, -1e12};
    for (int i = 0; i < 4 && status == CRATON_OK; i++) {
        status = craton_grass_update(grass, walk[i], -walk[i], &last_error);
        CHECK(status != CRATON_OK || (craton_grass_changed_count(grass) == 700) == (i != 1));
    }
    craton_grass_release(grass);
    return status;
}

static void test_every_pair_keeps_the_spacing(void)
{
    craton_context *context = new_context(2, CRATON_SIMD_AUTO);
    const double strip[4] = {1e9, -1e9, 1e9 + 400, -1e9 + 8};
    craton_scatter *found = NULL;
    CHECK_OK(craton_scatter_create(context, 2, strip, NULL, NULL, &found, &last_error));
    size_t count = craton_scatter_count(found);
    const double *at = craton_buffer_data(craton_scatter_positions(found));
    CHECK(count > 500);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            CHECK(hypot(at[3 * i] - at[3 * j], at[3 * i + 2] - at[3 * j + 2]) >= 2);
    craton_scatter_release(found);

    CHECK_FAILS(craton_scatter_create(context, 0, AREA, NULL, NULL, &found, &last_error),
                CRATON_ERROR_ARGUMENT, "spacing must be");
    CHECK_FAILS(craton_scatter_create(context, 1, NULL, NULL, NULL, &found, &last_error),
                CRATON_ERROR_ARGUMENT, "area must not be NULL");
    CHECK(found == NULL && craton_scatter_count(NULL) == 0 && !craton_grass_instances(NULL));
    finish_context(context);
}

int main(void)
{
    test_every_pair_keeps_the_spacing();
    check_survives_faults(on_every_ground);
    check_survives_faults(walk_on_grass);
    return 0;
}
