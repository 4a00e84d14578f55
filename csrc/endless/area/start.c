#include "endless/area/start.h"

#include "endless/area/world.h"
#include "endless/places/spawn.h"
#include "world/footprints.h"

static craton_status find_open_middle(const craton_world *world, cr_vec2 *at, craton_error *error)
{
    cr_scratch work = {.context = world->object.context};
    cr_clearance clearance;
    craton_status status = cr_world_clearance(world, &work, &clearance, error);
    if (status == CRATON_OK)
        cr_step_to_open_ground(&clearance, at);
    cr_scratch_release(&work);
    return status;
}

craton_status cr_find_area_start(const craton_area *area, double start[4], craton_error *error)
{
    const craton_world *world = NULL;
    CR_TRY(cr_area_world(area, &world, error));
    cr_query query = cr_query_begin(area->world, error);
    cr_list found = CR_LIST(query.context, craton_place);
    craton_status status = cr_list_spawn(&query, area->square, &found);
    cr_query_end(&query);
    const craton_place *spawn = found.count > 0 ? found.items : NULL;
    cr_vec2 at = {0};
    if (spawn)
        at = cr_vec2_sub((cr_vec2){spawn->position[0], spawn->position[2]}, area->origin);
    else if (status == CRATON_OK)
        status = find_open_middle(world, &at, error);
    start[0] = at.x;
    start[1] = cr_world_height_at(world, at.x, at.z);
    start[2] = at.z;
    start[3] = spawn ? spawn->yaw : 0;
    cr_list_release(&found);
    return status;
}
