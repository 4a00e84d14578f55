#include "endless/roads/spur.h"

#include "endless/guides.h"
#include "endless/roads/finish.h"
#include "endless/roads/through_roads.h"
#include "endless/villages/seats.h"
#include "roads/plan/detour.h"
#include "roads/plan/links.h"
#include "world/guided/run.h"

enum { DOOR_NODES = 3 }; /* That lead straight out of it. */

typedef struct builder {
    cr_query *query;
    const cr_spur *spur;
    cr_list shape, earlier, seats;
    cr_road_line line;
    cr_corridor corridor;
} builder;

static void keep_clear(const cr_raster *raster, cr_vec2 center, double radius)
{
    const craton_heightmap *map = raster->heightmap;
    cr_samples_box box = cr_samples_near(map, center.x, center.z, radius);
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t column = box.left; column <= box.right; column++) {
            size_t sample = row * map->width + column;
            if (cr_vec2_distance(cr_sample_position(map, sample), center) >= radius)
                continue;
            raster->fixed_ground[sample] |= CRATON_GROUND_KEPT_LEVEL;
            raster->water[sample] = CRATON_WATER_LAKE;
        }
    }
}

static craton_status route_from_door(builder *work)
{
    const cr_spur *spur = work->spur;
    cr_road_plan *plan = &work->corridor.work.plan;
    cr_vec2 door = cr_raster_to_local(&plan->raster, spur->at);
    keep_clear(&plan->raster, cr_vec2_step(door, spur->direction, -spur->kept_clear),
               spur->kept_clear);
    work->line = cr_line_begin(work->query->context, cr_corridor_source(&work->corridor, spur->id));
    for (int i = 0; i < DOOR_NODES; i++) {
        cr_vec2 at = cr_vec2_step(door, spur->direction, i * plan->params.waypoint_spacing);
        cr_road_node node = cr_road_node_at(at, cr_plan_ground_at(plan, door));
        node.is_fixed = true;
        CR_TRY(cr_list_append(&work->line.nodes, &node, 1, plan->error));
    }
    cr_line_end to = {CR_END_JUNCTION, 0, CR_JOIN_ANY, spur->reach};
    cr_detour detour = {.is_brief = true};
    CR_TRY(cr_extend_line(plan, &work->line, 1, door, to, &detour));
    return detour.is_found ? cr_plan_lay(plan, &work->line) : CRATON_OK;
}

static craton_status route_from_site(builder *work)
{
    cr_link_outcome outcome;
    return cr_link_place(&work->corridor.work.plan,
                         cr_corridor_place(&work->corridor, work->spur->site),
                         (cr_line_end){.filter = CR_JOIN_OTHER}, work->spur->id, &outcome);
}

static craton_status build(builder *work, cr_roadworks *works)
{
    cr_query *query = work->query;
    const cr_spur *spur = work->spur;
    cr_rect area = cr_rect_around(spur->at, spur->reach + CR_ROADSIDE);
    CR_TRY(cr_find_through_roads(query, area, &work->earlier));
    CR_TRY(cr_find_seats(query, area, &work->seats));
    if (work->earlier.count + work->seats.count == 0)
        return CRATON_OK;
    cr_capsule disc = {spur->at, spur->at, spur->reach};
    CR_TRY(cr_list_append(&work->shape, &disc, 1, query->error));
    cr_corridor *corridor = &work->corridor;
    CR_TRY(cr_corridor_begin(corridor, query, &work->shape, NULL, spur->id));
    CR_TRY(cr_corridor_add_works(corridor, &work->earlier));
    CR_TRY(spur->site ? route_from_site(work) : route_from_door(work));
    if (corridor->work.plan.lines.count == corridor->work.rework.first_slot)
        return CRATON_OK;
    return cr_finish_corridor(corridor, (const uint64_t[2]){0}, works);
}

craton_status cr_build_spur(cr_query *query, const cr_spur *spur, cr_roadworks *works)
{
    if (cr_is_removal(cr_endless_edit(query->world, spur->id)))
        return CRATON_OK;
    builder work = {.query = query, .spur = spur, .shape = CR_LIST(query->context, cr_capsule)};
    craton_status status = build(&work, works);
    cr_corridor_release(&work.corridor);
    cr_list_release(&work.line.nodes);
    cr_list_release(&work.shape);
    cr_list_release(&work.earlier);
    cr_list_release(&work.seats);
    return status;
}
