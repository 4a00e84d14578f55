#include "world/places.h"

#include "world/excerpt.h"

#include <stdio.h>

_Static_assert(sizeof((craton_place){0}.kind) > CRATON_MAX_STYLE_NAME_BYTES, "a name must fit");
_Static_assert(sizeof((craton_place){0}.name) > CRATON_MAX_GUIDE_NAME_BYTES, "a name must fit");

craton_status cr_add_place(cr_list *places, cr_place_def def, craton_error *error)
{
    craton_place place = {.id = def.id,
                          .position = {def.at.x, def.at.y, def.at.z},
                          .yaw = def.yaw,
                          .scale = def.scale == 0 ? 1 : def.scale};
    (void)snprintf(place.kind, sizeof place.kind, "%s", def.kind);
    (void)snprintf(place.name, sizeof place.name, "%s", def.name ? def.name : def.kind);
    return cr_list_append(places, &place, 1, error);
}

craton_status cr_list_places(const craton_world *world, cr_list *places, craton_error *error)
{
    if (world->excerpt)
        return world->excerpt->list_places(world, places, error);
    for (size_t i = 0; i < world->pipeline->count; i++) {
        const cr_stage *stage = world->pipeline->stages[i];
        const craton_world *own = craton_world_after(world, stage->info.id);
        if (own && stage->list_places)
            CR_TRY(stage->list_places(own, world, places, error));
    }
    return CRATON_OK;
}

craton_status craton_world_places(const craton_world *world, craton_buffer **places,
                                  craton_error *error)
{
    CR_REQUIRE_RESULT(places, error);
    CR_REQUIRE(world, error);
    cr_list list = CR_LIST(world->object.context, craton_place);
    craton_status status = cr_list_places(world, &list, error);
    if (status == CRATON_OK)
        status = cr_list_to_buffer(&list, places, error);
    cr_list_release(&list);
    return status;
}
