/* An area is saved as a finite world with one more link, which has a spawn point. That is left out
 * of the area itself, since choosing the world's takes seconds. */
#include "core/options.h"
#include "craton/endless_area_io.h"
#include "endless/area/maps.h"
#include "endless/area/start.h"
#include "endless/area/world.h"
#include "mesh/part_builder.h"
#include "scene/scene.h"
#include "world/excerpt.h"

static const cr_stage start_stage = {
    .info = {.id = CRATON_STAGE_SPAWN, .name = "area", .table = &cr_no_stage_options}};

/* A scene that has a spawn point of its own keeps that. */
static craton_status mark_start(const craton_area *area, craton_scene *scene, craton_error *error)
{
    if (craton_scene_find(scene, CRATON_ROOT_NODE, "/spawn") != CRATON_NO_NODE)
        return CRATON_OK;
    double start[4];
    CR_TRY(cr_find_area_start(area, start, error));
    craton_transform place = cr_yaw_transform(cr_point_at(start, 0), start[3]);
    return craton_scene_add(scene, CRATON_ROOT_NODE, "spawn", &place, NULL, NULL, error);
}

static craton_status make_marked_scene(const void *area, craton_scene **scene, craton_error *error)
{
    craton_scene *made = NULL;
    CR_TRY(craton_area_scene(area, &made, error));
    craton_status status = mark_start(area, made, error);
    if (status == CRATON_OK)
        *scene = made;
    else
        craton_scene_release(made);
    return status;
}

static craton_status add_start(const craton_area *area, craton_world *link,
                               const craton_scene *scene, craton_scene **marked,
                               craton_error *error)
{
    double start[4];
    CR_TRY(cr_find_area_start(area, start, error));
    CR_TRY(cr_buffer_copy(link->object.context, start, 1, sizeof start,
                          &link->arrays[CRATON_WORLD_SPAWN], error));
    if (!scene)
        return CRATON_OK;
    CR_TRY(cr_scene_copy(scene, marked, error));
    return mark_start(area, *marked, error);
}

craton_status craton_area_save(const craton_area *area, const craton_scene *scene,
                               const char *folder, const craton_world_save_options *options,
                               craton_error *error)
{
    CR_REQUIRE(area, error);
    CR_REQUIRE(folder, error);
    craton_world_save_options chosen;
    CR_TRY(cr_options_read(craton_world_save_options_table(), options, &chosen, error));
    const craton_world *world = NULL;
    CR_TRY(cr_area_world(area, &world, error));
    craton_world *link = cr_area_link(area, world, &start_stage, error);
    if (!link)
        return CRATON_ERROR_MEMORY;
    cr_excerpt excerpt = *world->excerpt;
    excerpt.make_scene = make_marked_scene;
    link->excerpt = &excerpt;
    craton_scene *marked = NULL;
    craton_status status = add_start(area, link, scene, &marked, error);
    if (status == CRATON_OK)
        status = craton_world_save_with_scene(link, marked, folder, &chosen, error);
    craton_scene_release(marked);
    craton_world_release(link);
    return status;
}
