/* A world as a scene. */
#include "world/ground.h"

craton_status craton_world_scene(const craton_world *world, craton_scene **scene,
                                 craton_error *error)
{
    CR_REQUIRE_RESULT(scene, error);
    CR_REQUIRE(world, error);
    craton_scene *made;
    CR_TRY(craton_scene_create(world->object.context, &made, error));

    craton_status status = CRATON_OK;
    for (craton_world_stage stage = 0; stage < CR_STAGE_COUNT && status == CRATON_OK; stage++) {
        const craton_world *own = craton_world_after(world, stage);
        if (own && own->stage->show)
            status = own->stage->show(own, world, made, error);
        else if (stage == CRATON_STAGE_GROUND)
            status = cr_ground_show(world, NULL, true, made, error);
    }
    if (status == CRATON_OK)
        *scene = made;
    else
        craton_scene_release(made);
    return status;
}
