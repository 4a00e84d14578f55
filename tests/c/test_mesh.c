#include "check.h"

#include <stdio.h>

static craton_bool slope(void *user, const double *x, uint32_t columns, const double *z,
                         uint32_t rows, float *heights)
{
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            *heights++ = (float)(x[column] + 100 * z[row]);
    return user == NULL;
}

static craton_meshing_options subdivided(int32_t across, int32_t down)
{
    craton_meshing_options options;
    craton_meshing_options_init(&options, sizeof options);
    options.subdivisions[0] = across;
    options.subdivisions[1] = down;
    return options;
}

/* Colours and writes a mesh in every way, and releases it. */
static craton_status export_mesh(craton_mesh *mesh)
{
    craton_status status = craton_mesh_color_ground(mesh, NULL, &last_error);
    const char *const paths[] = {"test_mesh_output.glb", "test_mesh_output.obj"};
    for (craton_mesh_format format = 0; format < 2 && status == CRATON_OK; format++) {
        craton_buffer *bytes = NULL;
        status = craton_mesh_encode(mesh, format, &bytes, &last_error);
        craton_buffer_release(bytes);
        if (status == CRATON_OK)
            status = craton_mesh_save(mesh, paths[format], &last_error);
        CHECK((remove(paths[format]) == 0) == (status == CRATON_OK));
    }
    craton_mesh_release(mesh);
    return status;
}

static craton_status from_heightmap(craton_context *context)
{
    craton_heightmap *ground = NULL;
    TRY(craton_heightmap_create(context, NULL, 5, 3, 1, 1, &ground, &last_error));
    craton_meshing_options options = subdivided(30, 20);
    craton_mesh *mesh = NULL;
    craton_status status = craton_heightmap_to_mesh(ground, &options, &mesh, &last_error);
    craton_heightmap_release(ground);
    return status == CRATON_OK ? export_mesh(mesh) : status;
}

static craton_status from_field(craton_context *context)
{
    craton_field *field = NULL;
    TRY(craton_field_noise(context, NULL, &field, &last_error));
    craton_meshing_options options = subdivided(129, 2);
    craton_mesh *mesh = NULL;
    craton_status status = craton_field_to_mesh(field, &options, &mesh, &last_error);
    craton_field_release(field);
    craton_mesh_release(mesh);
    return status;
}

static craton_status from_function_and_arrays(craton_context *context)
{
    craton_meshing_options options = subdivided(2, 1);
    craton_mesh *mesh = NULL;
    TRY(craton_function_to_mesh(context, slope, NULL, &options, &mesh, &last_error));
    const float *values =
        craton_buffer_data(craton_mesh_attribute(mesh, CRATON_ATTRIBUTE_POSITION));
    craton_mesh *copy = NULL;
    craton_status status = craton_mesh_create(context, values, 6, NULL, 0, &copy, &last_error);
    if (status == CRATON_OK)
        status = craton_mesh_set_attribute(copy, CRATON_ATTRIBUTE_NORMAL, values, 6, &last_error);
    craton_mesh_release(copy);
    craton_mesh_release(mesh);
    return status;
}

static void every_width_stays_in_its_buffers(craton_context *context)
{
    for (int32_t cells = 1; cells <= 260; cells++) {
        craton_meshing_options options = subdivided(cells, 2);
        craton_mesh *mesh = NULL;
        CHECK_OK(craton_function_to_mesh(context, slope, NULL, &options, &mesh, &last_error));
        CHECK_OK(craton_mesh_color_ground(mesh, NULL, &last_error));
        const uint32_t *indices = craton_buffer_data(craton_mesh_indices(mesh));
        CHECK(indices[12 * cells - 1] == craton_mesh_vertex_count(mesh) - 1);
        craton_mesh_release(mesh);
    }
}

static void bad_arguments_are_refused(craton_context *context)
{
    const craton_status bad = CRATON_ERROR_ARGUMENT;
    const float zeros[9] = {0};
    craton_mesh *mesh = NULL;
    craton_buffer *bytes = NULL;
    CHECK_FAILS(craton_heightmap_to_mesh(NULL, NULL, &mesh, &last_error), bad, "heightmap");
    CHECK_FAILS(craton_function_to_mesh(context, slope, &mesh, NULL, &mesh, &last_error),
                CRATON_CANCELLED, "function");
    CHECK_FAILS(craton_mesh_create(context, NULL, 3, NULL, 0, &mesh, &last_error), bad, "NULL");
    CHECK_FAILS(craton_mesh_create(context, zeros, 3000000000U, NULL, 0, &mesh, &last_error),
                CRATON_ERROR_LIMIT, "limit");
    CHECK_OK(craton_mesh_create(context, zeros, 3, NULL, 0, &mesh, &last_error));
    CHECK_FAILS(craton_mesh_set_attribute(mesh, 9, zeros, 3, &last_error), bad, "attribute 9");
    CHECK_FAILS(craton_mesh_color_ground(mesh, NULL, &last_error), bad, "normals");
    CHECK_FAILS(craton_mesh_encode(mesh, -1, &bytes, &last_error), bad, "format -1");
    CHECK_FAILS(craton_mesh_save(mesh, NULL, &last_error), bad, "path");
    craton_mesh_release(mesh);
}

int main(void)
{
    craton_context *context = new_context(4, CRATON_SIMD_AUTO);
    every_width_stays_in_its_buffers(context);
    bad_arguments_are_refused(context);
    finish_context(context);
    check_survives_faults(from_heightmap);
    check_survives_faults(from_field);
    check_survives_faults(from_function_and_arrays);
    return 0;
}
