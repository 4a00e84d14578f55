#include "check.h"

#include <math.h>

static const char hamlet[] =
    "{\"seed\": 1, \"landform\": {\"resolution\": 33, \"size\": 500, \"peak\": 30},"
    " \"erosion\": false, \"water\": false, \"roads\": false, \"forests\": false,"
    " \"dungeon\": false, \"villages\": {\"count\": 1, \"houses\": 2, \"at\": [[0, 0]]}}";

static craton_status aim(const craton_world *world, const craton_scene *scene,
                         craton_world_view view, craton_camera *camera)
{
    craton_world_camera_options options;
    craton_world_camera_options_init(&options, sizeof options);
    options.view = view;
    options.azimuth = 1;
    return craton_world_camera(world, scene, &options, camera, &last_error);
}

static double above_ground(const craton_world *world, const craton_camera *camera)
{
    double ground = 0;
    CHECK_OK(craton_world_heights_at(world, &camera->position[0], &camera->position[2], 1, &ground,
                                     &last_error));
    return camera->position[1] - ground;
}

static void test_each_view_looks_from_the_side_asked_for(const craton_world *world)
{
    for (craton_world_view view = CRATON_VIEW_AIR; view <= CRATON_VIEW_STREET; view++) {
        craton_camera camera;
        CHECK_OK(aim(world, NULL, view, &camera));
        double east = camera.position[0] - camera.target[0];
        double north = camera.target[2] - camera.position[2];
        CHECK(fabs(atan2(east, north) - 1) < 1e-9);
        double height = above_ground(world, &camera);
        CHECK(view == CRATON_VIEW_STREET ? fabs(height - 1.7) < 1e-9 : height > 10);
    }
}

static void test_a_scene_passed_in_gives_the_same_street(const craton_world *world)
{
    craton_scene *scene = NULL;
    craton_camera with;
    craton_camera without;
    CHECK_OK(craton_world_scene(world, &scene, &last_error));
    CHECK_OK(aim(world, scene, CRATON_VIEW_STREET, &with));
    CHECK_OK(aim(world, NULL, CRATON_VIEW_STREET, &without));
    for (int axis = 0; axis < 3; axis++)
        CHECK(with.position[axis] == without.position[axis]);
    craton_scene_release(scene);
}

static void test_bad_calls_are_named(const craton_world *world)
{
    const craton_world *bare = craton_world_after(world, CRATON_STAGE_LANDFORM);
    craton_camera camera = {.fov = -1};
    CHECK_FAILS(aim(NULL, NULL, CRATON_VIEW_AIR, &camera), CRATON_ERROR_ARGUMENT, "world");
    CHECK_FAILS(aim(world, NULL, CRATON_VIEW_AIR, NULL), CRATON_ERROR_ARGUMENT, "camera");
    CHECK_FAILS(aim(world, NULL, CRATON_VIEW_SUMMIT + 1, &camera), CRATON_ERROR_ARGUMENT, "view");
    CHECK_FAILS(aim(bare, NULL, CRATON_VIEW_VILLAGE, &camera), CRATON_ERROR_ARGUMENT, "no village");
    CHECK(camera.fov == -1);
}

/* A bare landform takes few allocations, so that most of the faults fall in the views. */
static craton_status views_of_bare_land(craton_context *context)
{
    const float heights[] = {1, 2, 3, 5, 4, 4};
    craton_heightmap *ground = NULL;
    craton_world *world = NULL;
    TRY(craton_heightmap_create(context, heights, 3, 2, 10, 20, &ground, &last_error));
    craton_status status = craton_world_from_heightmap(ground, NULL, &world, &last_error);
    craton_heightmap_release(ground);
    craton_camera camera;
    if (status == CRATON_OK)
        status = aim(world, NULL, CRATON_VIEW_AIR, &camera);
    if (status == CRATON_OK)
        status = aim(world, NULL, CRATON_VIEW_STREET, &camera);
    craton_world_release(world);
    return status;
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    craton_world *world = NULL;
    CHECK_OK(craton_world_from_json(context, hamlet, strlen(hamlet), &world, &last_error));
    test_each_view_looks_from_the_side_asked_for(world);
    test_a_scene_passed_in_gives_the_same_street(world);
    test_bad_calls_are_named(world);
    craton_world_release(world);
    finish_context(context);
    check_survives_some_faults(views_of_bare_land, 40);
    return 0;
}
