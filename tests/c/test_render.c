#include "check.h"

#include <math.h>

static const float floor_corners[] = {0, 0, 0, 0, 0, 4, 4, 0, 0};

static craton_status furnish(craton_scene *scene, craton_mesh *mesh)
{
    const craton_instance copies[] = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                      {{0, 2, 0}, {0, 0, 0, 1}, {0.5F, 1, 0.5F}}};
    craton_node node = 0;
    TRY(craton_scene_add(scene, CRATON_ROOT_NODE, "floors", NULL, mesh, &node, &last_error));
    TRY(craton_scene_set_instances(scene, node, copies, 2, &last_error));
    craton_transform above;
    craton_transform_init(&above);
    above.position[1] = 5;
    TRY(craton_scene_add(scene, CRATON_ROOT_NODE, "lamp", &above, NULL, &node, &last_error));
    return craton_scene_set_light(scene, node, NULL, &last_error);
}

static craton_status cast_at(const craton_raycaster *raycaster)
{
    const double origins[] = {0.5, 5, 0.5, 2.5, 5, 0.5, 9, 5, 9};
    const double directions[] = {0, -2, 0, 0, -2, 0, 0, -2, 0};
    craton_hit hits[3];
    TRY(craton_raycaster_cast(raycaster, origins, directions, 3, NULL, hits, &last_error));
    CHECK(hits[0].distance == 3 && hits[0].instance == 1 && hits[0].normal[1] == 1);
    CHECK(hits[1].distance == 5 && hits[1].instance == 0 && hits[1].point[0] == 2.5);
    CHECK(isinf(hits[2].distance) && hits[2].triangle == -1);
    double height = 0;
    TRY(craton_raycaster_heights_at(raycaster, origins, origins, 1, &height, &last_error));
    CHECK(height == 2);
    return CRATON_OK;
}

static craton_status cast_and_render(craton_context *context)
{
    craton_render_options options;
    craton_render_options_init(&options, sizeof options);
    options.width = 13;
    options.height = 9;
    craton_mesh *mesh = NULL;
    craton_scene *scene = NULL;
    craton_raycaster *raycaster = NULL;
    craton_buffer *pixels = NULL;
    TRY(craton_mesh_create(context, floor_corners, 3, NULL, 0, &mesh, &last_error));
    craton_status status = craton_scene_create(context, &scene, &last_error);
    if (status == CRATON_OK)
        status = furnish(scene, mesh);
    if (status == CRATON_OK)
        status = craton_raycaster_from_scene(scene, &raycaster, &last_error);
    if (status == CRATON_OK)
        status = craton_scene_render(scene, &options, NULL, &pixels, &last_error);
    craton_scene_release(scene);
    craton_mesh_release(mesh);
    if (status == CRATON_OK) {
        CHECK(craton_buffer_size(pixels) == 13 * 9 * 3);
        status = cast_at(raycaster);
    }
    craton_buffer_release(pixels);
    craton_raycaster_release(raycaster);
    return status;
}

/* Enough triangles to be sorted in parts, at spacings that make the tree lopsided. */
static craton_status sort_many(craton_context *context)
{
    enum { TRIANGLES = 16500 };
    static float corners[TRIANGLES][9];
    for (int i = 0; i < TRIANGLES; i++)
        for (int j = 0; j < 9; j++)
            corners[i][j] = j % 3 == 1 && i < 150 ? ldexpf(1, 50 - i) : floor_corners[j];
    craton_mesh *mesh = NULL;
    craton_raycaster *raycaster = NULL;
    TRY(craton_mesh_create(context, corners[0], 3 * TRIANGLES, NULL, 0, &mesh, &last_error));
    craton_status status = craton_raycaster_from_mesh(mesh, &raycaster, &last_error);
    const double one = 1;
    double height = 0;
    if (status == CRATON_OK)
        status = craton_raycaster_heights_at(raycaster, &one, &one, 1, &height, &last_error);
    CHECK(status != CRATON_OK || height == 0x1p50);
    craton_raycaster_release(raycaster);
    craton_mesh_release(mesh);
    return status;
}

static void check_bad_arguments(void)
{
    craton_context *context = new_context(2, CRATON_SIMD_SCALAR);
    craton_mesh *mesh = NULL;
    craton_buffer *pixels = NULL;
    CHECK_OK(craton_mesh_create(context, floor_corners, 3, NULL, 0, &mesh, &last_error));
    CHECK_FAILS(craton_mesh_render(NULL, NULL, NULL, &pixels, &last_error), CRATON_ERROR_ARGUMENT,
                "mesh");
    craton_render_options options;
    craton_render_options_init(&options, sizeof options);
    options.position[1] = 4;
    CHECK_FAILS(craton_mesh_render(mesh, &options, NULL, &pixels, &last_error),
                CRATON_ERROR_ARGUMENT, "position needs all");
    craton_environment_options environment = {0};
    CHECK_FAILS(craton_environment_preset(CRATON_TIME_DUSK, &environment, &last_error),
                CRATON_ERROR_ARGUMENT, "size 0");
    craton_mesh_release(mesh);
    finish_context(context);
}

int main(void)
{
    check_bad_arguments();
    check_survives_faults(cast_and_render);
    check_survives_faults(sort_many);
    return 0;
}
