#include "check.h"

#include <math.h>

/* Reads every index and vertex, so that the sanitizer sees any that is out of bounds. */
static craton_status inspect(craton_status status, craton_mesh **made)
{
    craton_mesh *mesh = *made;
    CHECK((status == CRATON_OK) == (mesh != NULL));
    if (status != CRATON_OK)
        return status;
    size_t count = 3 * (size_t)craton_mesh_triangle_count(mesh);
    CHECK(count > 0 && craton_buffer_size(craton_mesh_indices(mesh)) == count * sizeof(uint32_t));
    const uint32_t *indices = craton_buffer_data(craton_mesh_indices(mesh));
    const float *normals = craton_buffer_data(craton_mesh_attribute(mesh, CRATON_ATTRIBUTE_NORMAL));
    for (size_t i = 0; i < count; i++) {
        CHECK(indices[i] < craton_mesh_vertex_count(mesh));
        const float *n = normals + 3 * (size_t)indices[i];
        CHECK(fabsf(n[0] * n[0] + n[1] * n[1] + n[2] * n[2] - 1) < 1e-5F);
    }
    craton_mesh_release(mesh);
    return CRATON_OK;
}

#define TRY_SHAPE(name, ...)                                                                       \
    TRY(inspect(craton_shape_##name(context, __VA_ARGS__, &mesh, &last_error), &mesh))

static craton_status every_default(craton_context *context)
{
    craton_mesh *mesh = NULL;
    TRY_SHAPE(box, NULL);
    TRY_SHAPE(plane, NULL);
    TRY_SHAPE(grid, NULL);
    TRY_SHAPE(disc, NULL);
    TRY_SHAPE(sphere, NULL);
    TRY_SHAPE(icosphere, NULL);
    TRY_SHAPE(cylinder, NULL);
    TRY_SHAPE(cone, NULL);
    TRY_SHAPE(capsule, NULL);
    TRY_SHAPE(torus, NULL);
    TRY_SHAPE(ribbon, NULL, 0, 0, NULL);
    TRY_SHAPE(tube, NULL, NULL, 0, NULL);
    TRY_SHAPE(lathe, NULL, 0, NULL);
    TRY_SHAPE(extruded_polygon, NULL, NULL, 0, NULL);
    return CRATON_OK;
}

static craton_status from_points(craton_context *context)
{
    craton_mesh *mesh = NULL;
    const double plan[] = {0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 1, 1, 2, 1, 2, 2, 4, 1, 5, 1, 5, 2};
    TRY_SHAPE(extruded_polygon, plan, (const uint32_t[]){5, 3, 3}, 3, NULL);
    TRY_SHAPE(lathe, plan + 2, 3, NULL);
    craton_tube_options loop;
    craton_tube_options_init(&loop, sizeof loop);
    loop.closed = 1;
    TRY_SHAPE(tube, plan, (const double[]){1, 2, 0, 1}, 4, &loop);
    return CRATON_OK;
}

static void a_ribbon_updates_without_allocating(craton_context *context)
{
    float paths[3 * 4 * 3] = {0};
    craton_ribbon_options options;
    craton_ribbon_options_init(&options, sizeof options);
    options.close_paths = options.close_ends = 1;
    craton_mesh *mesh = NULL;
    CHECK_OK(craton_shape_ribbon(context, paths, 3, 4, &options, &mesh, &last_error));
    for (int i = 0; i < 3 * 4 * 3; i++)
        paths[i] = (float)(i * i % 11);
    uint64_t before = craton_context_allocation_count(context);
    CHECK_OK(craton_shape_ribbon_update(mesh, paths, 3, 4, &options, &last_error));
    CHECK(craton_context_allocation_count(context) == before);
    CHECK_FAILS(craton_shape_ribbon_update(mesh, paths, 3, 4, NULL, &last_error),
                CRATON_ERROR_ARGUMENT, "not a ribbon");
    CHECK_OK(inspect(CRATON_OK, &mesh));
}

static void bad_arguments_are_refused(craton_context *context)
{
    const craton_status bad = CRATON_ERROR_ARGUMENT;
    const double zeros[6] = {0};
    craton_mesh *mesh = NULL;
    CHECK_FAILS(craton_shape_box(NULL, NULL, &mesh, &last_error), bad, "context");
    CHECK_FAILS(craton_shape_box(context, NULL, NULL, &last_error), bad, "mesh");
    CHECK_FAILS(craton_shape_ribbon(context, NULL, 2, 2, NULL, &mesh, &last_error), bad, "paths");
    CHECK_FAILS(craton_shape_ribbon(context, NULL, SIZE_MAX, 2, NULL, &mesh, &last_error),
                CRATON_ERROR_LIMIT, "limit");
    CHECK_FAILS(craton_shape_ribbon_update(NULL, NULL, 2, 2, NULL, &last_error), bad, "mesh");
    CHECK_FAILS(craton_shape_tube(context, NULL, NULL, 2, NULL, &mesh, &last_error), bad, "path");
    CHECK_FAILS(craton_shape_lathe(context, zeros, 0, NULL, &mesh, &last_error), bad, "2 points");
    CHECK_FAILS(craton_shape_extruded_polygon(context, zeros, NULL, 1, NULL, &mesh, &last_error),
                bad, "ring_sizes");
    CHECK(mesh == NULL);
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    a_ribbon_updates_without_allocating(context);
    bad_arguments_are_refused(context);
    finish_context(context);
    check_survives_faults(every_default);
    check_survives_faults(from_points);
    return 0;
}
