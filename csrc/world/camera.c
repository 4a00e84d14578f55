/* Choosing what a camera looks at. */
#include "world/camera.h"

#include "craton/world_villages.h"

static const char *const view_names[] = {"air", "village", "street"};

#define OPTIONS craton_world_camera_options
CR_OPTION_TABLE(world_camera, CR_CHOICE(view, CRATON_VIEW_AIR, view_names),
                CR_OPTIONAL_DOUBLE(azimuth, -1000, 1000), CR_DOUBLE(aspect, 1.6, 1e-4, 1e4),
                CR_OPTIONAL_INT(village, 0, INT32_MAX))
#undef OPTIONS

cr_point *cr_view_land(cr_viewing *viewing, size_t across, size_t *count)
{
    const craton_world *world = viewing->world;
    *count = across * across;
    cr_point *points = cr_scratch_allocate(&viewing->work, *count, sizeof *points, viewing->error);
    if (!points)
        return NULL;
    cr_point corner = cr_view_corner(world);
    size_t dry = 0;
    for (size_t i = 0; i < *count; i++) {
        points[i] = cr_view_on_ground(world, cr_view_step(-1, 1, i % across, across) * corner.x,
                                      cr_view_step(-1, 1, i / across, across) * corner.z);
        /* With no sea, its level is the lowest number. */
        points[i].y = CR_MAX(points[i].y, world->sea_level);
        dry += points[i].y > world->sea_level;
    }
    if (dry > across) {
        *count = 0;
        for (size_t i = 0; i < across * across; i++)
            if (points[i].y > world->sea_level)
                points[(*count)++] = points[i];
    }
    return points;
}

static craton_status find_plots(cr_viewing *viewing)
{
    const craton_settlement *villages = cr_world_items(viewing->world, CRATON_WORLD_VILLAGES);
    size_t count = cr_world_count(viewing->world, CRATON_WORLD_VILLAGES, sizeof *villages);
    int32_t wanted = viewing->options.village;
    const craton_settlement *chosen = NULL;
    for (size_t i = 0; i < count; i++)
        if ((wanted < 0 || (size_t)wanted == i) &&
            villages[i].plot_count > (chosen ? chosen->plot_count : 0))
            chosen = &villages[i];
    if (chosen) {
        const craton_plot *plots = cr_world_items(viewing->world, CRATON_WORLD_PLOTS);
        viewing->plots = plots + chosen->first_plot;
        viewing->plot_count = chosen->plot_count;
    } else if (wanted >= 0) {
        return CR_FAIL(viewing->error, CRATON_ERROR_ARGUMENT, "this world has no village %d",
                       wanted);
    }
    return CRATON_OK;
}

static craton_status aim(cr_viewing *viewing, const craton_scene *scene, craton_camera *camera)
{
    if (viewing->options.view == CRATON_VIEW_AIR)
        return cr_view_from_air(viewing, camera);
    CR_TRY(find_plots(viewing));
    if (viewing->options.view == CRATON_VIEW_VILLAGE) {
        if (viewing->plot_count == 0)
            return CR_FAIL(viewing->error, CRATON_ERROR_ARGUMENT,
                           "this world has no village to look at; try the view 'air'");
        return cr_view_over_village(viewing, camera);
    }
    craton_scene *own = NULL;
    if (!scene)
        CR_TRY(craton_world_scene(viewing->world, &own, viewing->error));
    craton_status status = cr_view_in_street(viewing, scene ? scene : own, camera);
    craton_scene_release(own);
    return status;
}

craton_status craton_world_camera(const craton_world *world, const craton_scene *scene,
                                  const craton_world_camera_options *options, craton_camera *camera,
                                  craton_error *error)
{
    CR_REQUIRE(world, error);
    CR_REQUIRE(camera, error);
    cr_viewing viewing = {
        .world = world, .work = {.context = world->object.context}, .error = error};
    CR_TRY(cr_options_read(&world_camera_table, options, &viewing.options, error));
    craton_camera found = {0};
    craton_status status = aim(&viewing, scene, &found);
    cr_scratch_release(&viewing.work);
    if (status == CRATON_OK)
        *camera = found;
    return status;
}
