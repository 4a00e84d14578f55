#include "check.h"

static craton_status small_village(craton_context *context, craton_village_layout layout)
{
    craton_village_options options;
    craton_village_options_init(&options, sizeof options);
    options.layout = layout;
    options.houses = 2;
    options.lamps = 1;
    options.stalls = 1;
    options.trees = 2;
    options.gardens = 1;
    craton_scene *scene = NULL;
    craton_status status =
        craton_village(context, NULL, NULL, 0, &options, NULL, &scene, &last_error);
    CHECK((scene != NULL) == (status == CRATON_OK));
    craton_scene_release(scene);
    return status;
}

static craton_status rings(craton_context *context)
{
    return small_village(context, CRATON_VILLAGE_RINGS);
}

static craton_status street(craton_context *context)
{
    return small_village(context, CRATON_VILLAGE_STREET);
}

static craton_status prefabs(craton_context *context)
{
    craton_scene *scenes[3] = {NULL};
    craton_status status = craton_prefab_house(context, NULL, NULL, &scenes[0], &last_error);
    if (status == CRATON_OK)
        status = craton_prefab_fence(context, NULL, &scenes[1], &last_error);
    if (status == CRATON_OK)
        status = craton_prefab_ground(context, NULL, &scenes[2], &last_error);
    for (int i = 0; i < 3; i++)
        craton_scene_release(scenes[i]);
    return status;
}

static void test_bad_lists_are_named(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    craton_scene *scene = NULL;
    const uint32_t too_large = 0x1000000;
    craton_palette palette = {.wall_color_count = 1};
    CHECK_FAILS(craton_prefab_house(context, &palette, NULL, &scene, &last_error),
                CRATON_ERROR_ARGUMENT, "wall_colors is NULL");
    palette.wall_colors = &too_large;
    CHECK_FAILS(craton_prefab_house(context, &palette, NULL, &scene, &last_error),
                CRATON_ERROR_ARGUMENT, "wall_colors must be");
    CHECK_FAILS(craton_village(context, NULL, NULL, 2, NULL, NULL, &scene, &last_error),
                CRATON_ERROR_ARGUMENT, "rings must not be NULL");
    CHECK_OK(craton_village(context, NULL, NULL, 0, NULL, NULL, &scene, &last_error));
    craton_scene_release(scene);
    finish_context(context);
}

int main(void)
{
    test_bad_lists_are_named();
    check_survives_faults(rings);
    check_survives_faults(street);
    check_survives_faults(prefabs);
    return 0;
}
