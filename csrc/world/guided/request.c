#include "world/guided/request.h"

#include "craton/guides_cover.h"
#include "guides/messages.h"
#include "world/footprints.h"
#include "world/guided/run.h"
#include "world/props.h"

/* Metres within which two places count as one. */
static const double same_place = 0.01;

cr_place_request cr_world_request(const craton_world *world, cr_place_type type)
{
    uint64_t id = cr_place_id(type, 0);
    cr_place_request request = {.guide = cr_find_guide(world->guides, id), .yaw = CRATON_AUTO};
    if (request.guide && type == CR_PLACE_DUNGEON) {
        const craton_dungeon_guide_options *dungeon = request.guide->options;
        request.at = (cr_vec2){dungeon->at[0], dungeon->at[1]};
        request.yaw = dungeon->yaw;
        request.is_approximate = dungeon->approximate;
    } else if (request.guide) {
        const craton_spawn_guide_options *spawn = request.guide->options;
        request.at = (cr_vec2){spawn->at[0], spawn->at[1]};
        request.yaw = spawn->yaw;
        request.is_approximate = spawn->approximate;
    }
    const cr_guide *edit = cr_world_edit(world, id);
    request.is_removed = cr_is_removal(edit);
    request.is_approximate &= !edit;
    if (edit)
        request.guide = cr_is_move(edit, &request.at) ? edit : NULL;
    return request;
}

void cr_warn_if_request_missed(const craton_world *world, cr_place_request request, cr_vec2 at,
                               const double position[2], const char *need)
{
    const craton_context *context = world->object.context;
    double miss = cr_vec2_distance(at, request.at);
    if (miss > (request.is_approximate ? CR_APPROXIMATE_REACH : same_place))
        cr_guide_warn(context, request.guide, "it was moved %.1f m, to (%.1f, %.1f), for %s", miss,
                      at.x, at.z, need);
    if (position[0] != CRATON_AUTO &&
        cr_vec2_distance((cr_vec2){position[0], position[1]}, request.at) > same_place)
        cr_guide_warn(context, request.guide, "it overrides the %s stage's position (%g, %g)",
                      world->stage->info.name, position[0], position[1]);
}

static craton_status list_obstacles(const craton_world *world, unsigned kinds, cr_list *footprints,
                                    craton_error *error)
{
    CR_TRY(cr_list_footprints(world, kinds, footprints, error));
    cr_prop_set props = cr_world_props(world);
    for (size_t i = 0; i < props.count; i++) {
        cr_footprint body = cr_prop_body(world->style->props, &props.items[i]);
        CR_TRY(cr_list_append(footprints, &body, 1, error));
    }
    return CRATON_OK;
}

craton_status cr_world_obstacles(const craton_world *world, unsigned kinds, cr_scratch *work,
                                 cr_clearance *clearance, craton_error *error)
{
    cr_raster raster = cr_world_raster(world);
    cr_list footprints = CR_LIST(work->context, cr_footprint);
    craton_status status = list_obstacles(world, kinds, &footprints, error);
    if (status == CRATON_OK)
        status = cr_clearance_begin(&raster, &footprints, work, clearance, error);
    cr_list_release(&footprints);
    return status;
}
