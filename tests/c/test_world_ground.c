/* A world's ground and its export, under failing allocations and on any number of threads. */
#include "check.h"
#include "system.h"

#include <stdlib.h>

static char folder[] = "world-XXXXXX";

static craton_status make_ground(craton_context *context, int32_t resolution, craton_world **world)
{
    craton_landform_options options;
    craton_landform_options_init(&options, sizeof options);
    options.shape = CRATON_LAND_INLAND;
    options.style = lasting_style();
    options.resolution = resolution;
    craton_world *land;
    TRY(craton_world_from_seed(context, &options, &land, &last_error));
    craton_status status = craton_world_add_ground(land, NULL, world, &last_error);
    craton_world_release(land);
    return status;
}

static craton_status save_for_godot(craton_context *context)
{
    craton_world *world;
    TRY(make_ground(context, 9, &world));
    craton_world_save_options options;
    craton_world_save_options_init(&options, sizeof options);
    options.engine = CRATON_ENGINE_GODOT;
    options.preview_size = 16;
    craton_status status = craton_world_save(world, folder, &options, &last_error);
    craton_world_release(world);
    CHECK(empty_folder(folder) == (status == CRATON_OK ? 24 : 0));
    return status;
}

static craton_status mesh_to_an_error(craton_context *context, int32_t resolution,
                                      craton_mesh **mesh)
{
    craton_world *world;
    TRY(make_ground(context, resolution, &world));
    craton_meshing_options options;
    craton_meshing_options_init(&options, sizeof options);
    options.max_error = 1;
    craton_status status =
        craton_heightmap_to_mesh(craton_world_heightmap(world), &options, mesh, &last_error);
    craton_world_release(world);
    return status;
}

static craton_status mesh_a_little(craton_context *context)
{
    craton_mesh *mesh = NULL;
    craton_status status = mesh_to_an_error(context, 9, &mesh);
    craton_mesh_release(mesh);
    return status;
}

static void test_threads_do_not_change_the_triangles(void)
{
    craton_context *contexts[2] = {new_context(1, CRATON_SIMD_AUTO),
                                   new_context(4, CRATON_SIMD_AUTO)};
    craton_mesh *meshes[2] = {0};
    for (int i = 0; i < 2; i++)
        CHECK_OK(mesh_to_an_error(contexts[i], 260, &meshes[i]));
    craton_buffer *one = craton_mesh_indices(meshes[0]);
    craton_buffer *other = craton_mesh_indices(meshes[1]);
    CHECK(craton_buffer_size(one) == craton_buffer_size(other));
    CHECK(memcmp(craton_buffer_data(one), craton_buffer_data(other), craton_buffer_size(one)) == 0);
    for (int i = 0; i < 2; i++) {
        craton_mesh_release(meshes[i]);
        finish_context(contexts[i]);
    }
}

int main(void)
{
    make_temporary_folder(folder);
    test_threads_do_not_change_the_triangles();
    check_survives_faults(mesh_a_little);
    check_survives_faults(save_for_godot);
    CHECK(rmdir(folder) == 0);
    return 0;
}
