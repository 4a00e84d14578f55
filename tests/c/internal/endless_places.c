/* An endless world's spawn point, places and routes, under faults. */
#include "../check.h"
#include <craton/craton.h>

static craton_endless_world *world;

static craton_status make_world(craton_context *context)
{
    const craton_style *style = lasting_style();
    craton_field *sea = NULL;
    TRY(craton_field_constant(context, -1, &sea, &last_error));
    craton_endless_options options;
    craton_endless_options_init(&options, sizeof options);
    options.seed = 7;
    options.sea = sea;
    options.style = (craton_styles){&style, 1};
    craton_status status = craton_endless_world_create(context, &options, &world, &last_error);
    craton_field_release(sea);
    return status;
}

/* From the spawn point, across country and along a lane. */
static craton_status walk_from_spawn(craton_context *context)
{
    (void)context;
    craton_place spawn;
    TRY(craton_endless_world_spawn(world, &spawn, &last_error));
    const double start[2] = {spawn.position[0], spawn.position[2]};
    craton_buffer *found = NULL;
    TRY(craton_endless_world_places(world, start[0], start[1], 150, "door", &found, &last_error));
    CHECK(craton_buffer_size(found) > 0);
    const craton_place *door = craton_buffer_data(found);
    const double goal[2] = {door->position[0], door->position[2]};
    craton_buffer_release(found);
    TRY(craton_endless_world_route(world, start, goal, &found, &last_error));
    CHECK(found);
    craton_buffer_release(found);
    return CRATON_OK;
}

static craton_status cancel_and_release(craton_context *context)
{
    craton_context_set_cancelled(context, true);
    CHECK(walk_from_spawn(context) == CRATON_CANCELLED);
    craton_endless_world_release(world);
    return CRATON_OK;
}

int main(void)
{
    check_survives_retries(make_world, walk_from_spawn, cancel_and_release, 211);
    return 0;
}
