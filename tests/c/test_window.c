#include "check.h"

#include <math.h>

/* A ramp along x, in a 3 x 2 map. */
static const float ramp[] = {0, 1, 2, 0, 1, 2};

static craton_bool lift(void *user, const craton_window_vertices *vertices)
{
    const float *amount = user;
    float *positions = craton_buffer_data(vertices->positions);
    for (uint32_t row = 0; row < vertices->rows; row++)
        for (uint32_t i = 0; i < vertices->columns; i++, positions += 3) {
            CHECK(vertices->x[i] == vertices->origin[0] + (double)positions[0]);
            positions[1] += *amount;
        }
    return *amount >= 0;
}

/* The ground at x = 3e9 + 0.5 must be `expected`. Releases the window. */
static craton_status fly(craton_context *context, craton_window *window, double expected)
{
    const uint32_t limits[] = {7, 2};
    const double x[] = {3e9 + 0.5, 0};
    const double z[] = {-4, 0};
    float amount = 10;
    craton_bool changed = 0;
    double heights[2];
    double normals[6];
    uint64_t allocations = craton_context_allocation_count(context);
    craton_window_set_hook(window, lift, &amount);
    CHECK_OK(craton_window_set_lod_limits(window, limits, 2, &last_error));
    craton_status status =
        craton_window_update(window, 3e9, 0, -4, CRATON_LOD_BY_ALTITUDE, &changed, &last_error);
    if (status == CRATON_OK) {
        amount = -1;
        CHECK(craton_window_update(window, 0, 0, 0, 3, NULL, &last_error) == CRATON_CANCELLED);
        status = strstr(last_error.message, "hook") ? CRATON_OK : CRATON_CANCELLED;
    }
    if (status == CRATON_OK)
        status = craton_window_surface(window, x, z, 2, heights, normals, &last_error);
    if (status == CRATON_OK) {
        CHECK(changed && craton_window_lod(window) == 1 && craton_window_origin(window)[0] == 3e9);
        CHECK(heights[0] == expected + 10 && isnan(heights[1]) && isnan(normals[3]));
        CHECK(craton_context_allocation_count(context) == allocations);
    }
    craton_window_release(window);
    return status;
}

static craton_status over_a_heightmap(craton_context *context)
{
    craton_heightmap *map = NULL;
    craton_window *window = NULL;
    craton_buffer *heights = NULL;
    craton_heightfield field;
    TRY(craton_heightmap_create(context, ramp, 3, 2, 1, 1, &map, &last_error));
    craton_status status = craton_heightmap_heightfield(map, CRATON_DIAGONAL_NORTHEAST, NULL,
                                                        &field, &heights, &last_error);
    if (status == CRATON_OK) {
        CHECK(field.counts[0] == 1 && field.counts[1] == 2 && field.max_height == 2);
        craton_window_options options;
        craton_window_options_init(&options, sizeof options);
        options.edge = CRATON_EDGE_WRAP;
        status = craton_window_from_heightmap(map, &options, &window, &last_error);
    }
    craton_buffer_release(heights);
    craton_heightmap_release(map);
    return status == CRATON_OK ? fly(context, window, 0.5) : status;
}

static craton_status collide(const craton_terrain *terrain)
{
    const double origins[] = {0, 5, 0, 0, 5, 0};
    const double directions[] = {0, -2, 0, 1, 0, 0.7};
    craton_hit hits[2];
    TRY(craton_terrain_raycast(terrain, origins, directions, 2, NULL, hits, &last_error));
    CHECK(hits[0].point[1] == 2 && hits[0].normal[1] == 1 && hits[1].triangle == -1);

    craton_mesh *mesh = NULL;
    TRY(craton_terrain_collision_mesh(terrain, -1, 2, NULL, &mesh, &last_error));
    CHECK(craton_mesh_vertex_count(mesh) == 65 * 65);
    craton_mesh_release(mesh);

    craton_heightfield_options options;
    craton_heightfield_options_init(&options, sizeof options);
    craton_heightfield field;
    craton_buffer *heights = NULL;
    for (; options.engine < CRATON_PHYSICS_JOLT; options.engine++) {
        TRY(craton_terrain_heightfield(terrain, -1, 2, NULL, &options, &field, &heights,
                                       &last_error));
        CHECK(field.center[0] == -32 && field.center[1] == 2 && field.center[2] == 160);
        craton_buffer_release(heights);
    }
    CHECK_FAILS(
        craton_terrain_heightfield(terrain, 0, 0, NULL, &options, &field, &heights, &last_error),
        CRATON_ERROR_ARGUMENT, "northwest");
    return CRATON_OK;
}

static craton_status over_a_field(craton_context *context)
{
    craton_field *level = NULL;
    craton_terrain *terrain = NULL;
    craton_window *window = NULL;
    TRY(craton_field_constant(context, 2, &level, &last_error));
    craton_status status = craton_window_from_field(level, NULL, &window, &last_error);
    if (status == CRATON_OK)
        status = fly(context, window, 2);
    if (status == CRATON_OK)
        status = craton_terrain_create(level, NULL, &terrain, &last_error);
    if (status == CRATON_OK)
        status = collide(terrain);
    if (status == CRATON_OK)
        status = craton_window_from_terrain(terrain, NULL, &window, &last_error);
    craton_terrain_release(terrain);
    craton_field_release(level);
    return status == CRATON_OK ? fly(context, window, 2) : status;
}

int main(void)
{
    craton_window *window = NULL;
    CHECK_FAILS(craton_window_from_field(NULL, NULL, &window, &last_error), CRATON_ERROR_ARGUMENT,
                "NULL");
    CHECK_FAILS(craton_window_refresh(NULL, &last_error), CRATON_ERROR_ARGUMENT, "NULL");
    CHECK(!craton_window_mesh(NULL) && craton_window_lod(NULL) == 0);
    check_survives_faults(over_a_heightmap);
    check_survives_faults(over_a_field);
    return 0;
}
