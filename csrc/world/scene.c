/* A world as a scene. */
#include "core/maths.h"
#include "world/coplanar_overlaps.h"
#include "world/excerpt.h"
#include "world/ground_detail.h"
#include "world/light.h"
#include "world/world.h"

craton_status craton_world_environment(const craton_world *world, craton_time_of_day time,
                                       craton_environment_options *options, craton_error *error)
{
    CR_REQUIRE(world, error);
    cr_rect bounds = cr_grid_bounds(world->heightmap);
    return cr_light_for_map(world->style, CR_MAX(cr_rect_width(bounds), cr_rect_depth(bounds)),
                            cr_world_has_sea(world), time, options, error);
}

static craton_status set_light(const craton_world *world, craton_scene *scene, craton_error *error)
{
    craton_environment_options light;
    craton_environment_options_init(&light, sizeof light);
    CR_TRY(craton_world_environment(world, CRATON_TIME_NOON, &light, error));
    return craton_scene_set_environment(scene, &light, error);
}

static craton_status add_stages(const craton_world *world, craton_scene *scene, craton_error *error)
{
    for (size_t i = 0; i < world->pipeline->count; i++) {
        const cr_stage *stage = world->pipeline->stages[i];
        const craton_world *own = craton_world_after(world, stage->info.id);
        if (own && stage->add_to_scene)
            CR_TRY(stage->add_to_scene(own, world, scene, error));
        else if (!own && stage->add_fallback_to_scene)
            CR_TRY(stage->add_fallback_to_scene(world, scene, error));
        if (stage->info.id == CRATON_STAGE_GROUND) /* No later stage adds water or paving. */
            CR_TRY(cr_trim_coplanar_overlaps(scene, error));
    }
    return CRATON_OK;
}

craton_status craton_world_scene(const craton_world *world, craton_scene **scene,
                                 craton_error *error)
{
    CR_REQUIRE_RESULT(scene, error);
    CR_REQUIRE(world, error);
    if (world->excerpt)
        return world->excerpt->make_scene(world->excerpt->source, scene, error);
    craton_scene *made;
    CR_TRY(craton_scene_create(world->object.context, &made, error));

    /* Both this and the trimming need working memory, so they come while the scene is small. */
    craton_pbr_material *ground = NULL;
    craton_status status = cr_make_ground_detail(world, &ground, error);
    if (status == CRATON_OK)
        status = set_light(world, made, error);
    if (status == CRATON_OK)
        status = add_stages(world, made, error);
    if (status == CRATON_OK && ground)
        status = cr_add_ground_detail(world, ground, made, error);
    craton_pbr_material_release(ground);
    if (status == CRATON_OK)
        *scene = made;
    else
        craton_scene_release(made);
    return status;
}
