#include "check.h"

#include <math.h>

static const float heights[6] = {0, 4, 8, 1, 9, 2};

static craton_status make_terrain(craton_context *context, craton_terrain **terrain)
{
    craton_heightmap *ground = NULL;
    TRY(craton_heightmap_create(context, heights, 3, 2, 2, 2, &ground, &last_error));
    craton_terrain_options options;
    craton_terrain_options_init(&options, sizeof options);
    options.chunk_size = 24;
    options.resolution = 12;
    options.skirt = 1;
    craton_status status =
        craton_terrain_from_heightmap(ground, CRATON_EDGE_WRAP, &options, terrain, &last_error);
    craton_heightmap_release(ground);
    return status;
}

static craton_status use_terrain(craton_terrain *terrain)
{
    enum { COUNT = 300 };
    TRY(craton_terrain_color_ground(terrain, NULL, &last_error));
    TRY(craton_terrain_add_layer(terrain, NULL, NULL, &last_error));
    TRY(craton_terrain_add_layer(terrain, craton_terrain_field(terrain), NULL, &last_error));
    for (uint32_t lod = 0; lod <= craton_terrain_max_lod(terrain); lod++) {
        craton_chunk_spec spec = {
            .x = -1, .z = 40000000, .lod = lod, .neighbor_lods = {1, 1, 1, 2}};
        craton_chunk *chunk = NULL;
        TRY(craton_terrain_chunk(terrain, &spec, &chunk, &last_error));
        craton_chunk_release(chunk);
    }
    const double places[COUNT] = {-0.5, 1e9};
    double normals[3 * COUNT];
    TRY(craton_terrain_surface(terrain, places, places, COUNT, 1, NULL, normals, &last_error));
    craton_mesh *mesh = NULL;
    TRY(craton_terrain_to_mesh(terrain, 5, -5, 30, 9, 0, &mesh, &last_error));
    craton_mesh_release(mesh);
    return CRATON_OK;
}

static craton_status build_and_query(craton_context *context)
{
    craton_terrain *terrain = NULL;
    TRY(make_terrain(context, &terrain));
    craton_status status = use_terrain(terrain);
    craton_terrain_release(terrain);
    return status;
}

static void test_a_wrapped_heightmap(craton_context *context)
{
    craton_terrain *terrain = NULL;
    CHECK_OK(make_terrain(context, &terrain));
    const double x[2] = {-4, 3};
    const double z[2] = {2, -4};
    double found[2];
    CHECK_OK(craton_terrain_surface(terrain, x, z, 2, 0, found, NULL, &last_error));
    CHECK(found[0] == 9 && found[1] == 6);

    craton_chunk *chunks[2];
    for (int i = 0; i < 2; i++)
        CHECK_OK(craton_terrain_chunk(terrain, &(craton_chunk_spec){.x = -i, .z = 2}, &chunks[i],
                                      &last_error));
    CHECK_FAILS(craton_terrain_add_layer(terrain, NULL, NULL, &last_error), CRATON_ERROR_ARGUMENT,
                "before it builds");
    craton_terrain_release(terrain);

    const craton_mesh *mesh = craton_chunk_mesh(chunks[1]);
    const float *positions =
        craton_buffer_data(craton_mesh_attribute(mesh, CRATON_ATTRIBUTE_POSITION));
    CHECK(positions[3] == 2 && positions[4] == 4 && positions[5] == 0);
    CHECK(craton_chunk_origin(chunks[1])[0] == -24 && craton_chunk_origin(chunks[1])[2] == 48);
    CHECK(craton_mesh_vertex_count(mesh) == 13 * 13 + 4 * 13);
    CHECK(craton_mesh_indices(mesh) == craton_mesh_indices(craton_chunk_mesh(chunks[0])));
    CHECK(!craton_chunk_weights(chunks[0]));
    craton_chunk_release(chunks[0]);
    craton_chunk_release(chunks[1]);
}

static void test_bad_input(craton_context *context)
{
    craton_terrain *terrain = NULL;
    CHECK_FAILS(craton_terrain_create(NULL, NULL, &terrain, &last_error), CRATON_ERROR_ARGUMENT,
                "field");
    CHECK_OK(make_terrain(context, &terrain));
    craton_chunk *chunk = NULL;
    CHECK_FAILS(craton_terrain_chunk(terrain, &(craton_chunk_spec){.lod = 40}, &chunk, &last_error),
                CRATON_ERROR_ARGUMENT, "allows up to LOD 2");
    CHECK_FAILS(
        craton_terrain_chunk(terrain, &(craton_chunk_spec){.x = INT64_MIN}, &chunk, &last_error),
        CRATON_ERROR_LIMIT, "limit");
    const double nowhere = (double)NAN;
    CHECK_FAILS(craton_terrain_surface(terrain, &nowhere, &nowhere, 1, 0, NULL, NULL, &last_error),
                CRATON_ERROR_ARGUMENT, "finite");
    craton_terrain_release(terrain);
}

int main(void)
{
    craton_context *context = new_context(2, CRATON_SIMD_AUTO);
    test_a_wrapped_heightmap(context);
    test_bad_input(context);
    finish_context(context);
    check_survives_faults(build_and_query);
    return 0;
}
