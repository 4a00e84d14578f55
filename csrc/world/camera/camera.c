/* Choosing what a camera looks at. */
#include "world/camera/air.h"
#include "world/camera/street.h"
#include "world/camera/village.h"

static const char *const view_names[] = {"air", "village", "street", "summit"};

#define OPTIONS craton_world_camera_options
CR_OPTION_TABLE(world_camera, CR_CHOICE(view, CRATON_VIEW_AIR, view_names),
                CR_OPTIONAL_DOUBLE(azimuth, -1000, 1000), CR_DOUBLE(aspect, 1.6, 1e-4, 1e4),
                CR_OPTIONAL_INT(village, 0, INT32_MAX))
#undef OPTIONS

/* Those of the village that was asked for, or else of the largest. */
static craton_status find_plots(cr_view *view)
{
    const craton_settlement *villages = cr_world_items(view->world, CRATON_WORLD_VILLAGES);
    size_t count = cr_world_count(view->world, CRATON_WORLD_VILLAGES, sizeof *villages);
    int32_t wanted = view->options.village;
    const craton_settlement *chosen = NULL;
    for (size_t i = 0; i < count; i++)
        if ((wanted < 0 || (size_t)wanted == i) &&
            villages[i].plot_count > (chosen ? chosen->plot_count : 0))
            chosen = &villages[i];
    if (chosen) {
        const craton_plot *plots = cr_world_items(view->world, CRATON_WORLD_PLOTS);
        view->plots = plots + chosen->first_plot;
        view->plot_count = chosen->plot_count;
    } else if (wanted >= 0) {
        return CR_FAIL(view->error, CRATON_ERROR_ARGUMENT, "this world has no village %d", wanted);
    }
    return CRATON_OK;
}

static craton_status choose_camera(cr_view *view, const craton_scene *scene, craton_camera *camera)
{
    if (view->options.view == CRATON_VIEW_AIR)
        return cr_air_camera(view, camera);
    if (view->options.view == CRATON_VIEW_SUMMIT) {
        *camera = cr_summit_camera(view);
        return CRATON_OK;
    }
    CR_TRY(find_plots(view));
    if (view->options.view == CRATON_VIEW_VILLAGE) {
        if (view->plot_count == 0)
            return CR_FAIL(view->error, CRATON_ERROR_ARGUMENT,
                           "this world has no village to look at; try the view 'air'");
        return cr_village_camera(view, camera);
    }
    craton_scene *own = NULL;
    if (!scene)
        CR_TRY(craton_world_scene(view->world, &own, view->error));
    craton_status status = cr_street_camera(view, scene ? scene : own, camera);
    craton_scene_release(own);
    return status;
}

craton_status craton_world_camera(const craton_world *world, const craton_scene *scene,
                                  const craton_world_camera_options *options, craton_camera *camera,
                                  craton_error *error)
{
    CR_REQUIRE(world, error);
    CR_REQUIRE(camera, error);
    cr_view view = {.world = world, .work = {.context = world->object.context}, .error = error};
    CR_TRY(cr_options_read(&world_camera_table, options, &view.options, error));
    craton_camera found = {0};
    craton_status status = choose_camera(&view, scene, &found);
    cr_scratch_release(&view.work);
    if (status == CRATON_OK)
        *camera = found;
    return status;
}
