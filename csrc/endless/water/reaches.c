/* A reach is shaped as a finite world's river is, on the ground along it. It reads no other reach
 * but those that it may join, each of which is larger, so the chain of them is short. */
#include "endless/water/reaches.h"

#include "endless/styles.h"
#include "endless/water/corridor.h"
#include "endless/water/course.h"
#include "endless/water/levels.h"
#include "endless/water/outlets.h"
#include "endless/water/shaping.h"
#include "endless/window.h"
#include "raster/place_id.h"
#include "style/naming.h"
#include "water/river_banks.h"
#include "water/river_bed.h"
#include "water/river_meander.h"
#include "water/river_smooth.h"
#include "water/river_width.h"

enum { REACH_STREAM = 4, NAME_STREAM = 5 };
enum { FINAL_BLUR_PASSES = 4 };
enum { HEADING_POINTS = 8 };  /* Over which it turns to a joint's heading. */
enum { OFFSHORE_POINTS = 2 }; /* Past a shore, besides a width's worth. */

static const double gentle_grade = 0.035;
static const double full_bar_bend = 0.4; /* Below it a bar narrows, before it changes sides. */
/* Metres. With these, banks end within a tile's margin. */
static const double widest_wash = 50, widest_bar = 40;

static const double meander = 1.15;
static const double widest_meander = 90; /* Metres to a side. */

typedef struct builder {
    cr_reach_plan plan;
    cr_reach *reach;
    cr_river *river;
    cr_raster raster;
    double first_level, last_level;
    craton_error *error;
} builder;

static uint64_t id_of(const craton_endless_world *world, cr_cell head)
{
    return cr_place_id(CR_PLACE_RIVER, cr_cell_hash(world, REACH_STREAM, head));
}

static uint8_t water_under(const builder *work, size_t point)
{
    cr_vec2 at = cr_river_points(work->river)[point].at;
    return work->raster.water[cr_sample_at(work->raster.heightmap, at.x, at.z)];
}

static size_t offshore_points(const cr_river *river, size_t point)
{
    return OFFSHORE_POINTS + (size_t)(cr_river_points(river)[point].width / river->step);
}

/* Confluences */

/* The first of its points at which its bed touches a trunk's, or the count of them. */
static size_t find_touch(const builder *work, const cr_reach *trunk, size_t *trunk_point)
{
    const cr_river *river = work->river;
    for (size_t i = 0; i < river->points.count; i++) {
        double distance;
        size_t nearest = cr_nearest_reach_point(trunk, cr_reach_place(work->reach, i), &distance);
        double touching =
            cr_bed_half_width(CR_GROUND_SPACING, cr_river_points(&trunk->river)[nearest].width) +
            cr_bed_half_width(CR_GROUND_SPACING, cr_river_points(river)[i].width);
        double gap = distance - touching - river->step;
        *trunk_point = CR_MIN(nearest + (size_t)(touching / 2 / trunk->river.step),
                              trunk->river.points.count - 1);
        if (gap < 0)
            return i;
        if (i + 2 < river->points.count)
            i += CR_MIN((size_t)(gap / (2 * river->step)), river->points.count - 2 - i);
    }
    return river->points.count;
}

/* Rarely, the trunk is still higher than the tributary's start. Then that runs on in its bed. */
static craton_status end_on_trunk(builder *work, cr_trunk trunk, size_t point)
{
    cr_river *river = work->river;
    double width = cr_river_points(river)[river->points.count - 1].width;
    for (;;) {
        cr_vec2 at = cr_vec2_sub(cr_reach_place(trunk.reach, point), river->origin);
        CR_TRY(cr_river_add_point(river, at, width, work->error));
        work->last_level = cr_river_points(&trunk.reach->river)[point].level;
        bool is_last = point + 1 == trunk.reach->river.points.count;
        if (work->last_level <= work->first_level || river->is_dry ||
            (is_last && trunk.reach->river.end != CRATON_RIVER_ENDS_IN_RIVER))
            break;
        point = is_last ? trunk.reach->into_point : point + 1;
        if (is_last) {
            trunk.head = trunk.reach->into_head;
            CR_TRY(cr_read_reach(work->plan.network, trunk.head, &trunk.reach));
        }
    }
    river->end = CRATON_RIVER_ENDS_IN_RIVER;
    work->reach->into = trunk.reach->river.id;
    work->reach->into_head = trunk.head;
    work->reach->into_point = point;
    work->plan.into = NULL;
    return CRATON_OK;
}

static craton_status join_trunk(builder *work)
{
    cr_reach_plan *plan = &work->plan;
    size_t count = work->river->points.count;
    size_t touch = count;
    size_t trunk = 0;
    size_t trunk_point = 0;
    for (size_t i = 0; i < plan->trunk_count; i++) {
        size_t point = 0;
        size_t own = find_touch(work, plan->trunks[i].reach, &point);
        if (i == 0 || own < touch) {
            touch = own;
            trunk = i;
            trunk_point = point;
        }
    }
    bool is_offshore = water_under(work, CR_MIN(touch, count - 1));
    if (plan->into && (touch == count || is_offshore))
        return CRATON_OK;
    work->river->points.count = CR_MAX(CR_MIN(touch + is_offshore, count), 1U + is_offshore);
    if (water_under(work, CR_MIN(touch, count - 1)) == CRATON_WATER_SEA) {
        plan->ending = CR_REACH_AT_SEA;
        return CRATON_OK;
    }
    return end_on_trunk(work, plan->trunks[trunk], trunk_point);
}

/* The line */

/* `way` is 1 at its first point, and -1 at its last. */
static void meet_joint(builder *work, const cr_joint *joint, int way)
{
    cr_river *river = work->river;
    size_t count = river->points.count;
    cr_river_point *end = cr_river_points(river) + (way > 0 ? 0 : count - 1);
    for (ptrdiff_t i = 1; i < HEADING_POINTS && count > 2 * (size_t)HEADING_POINTS; i++) {
        cr_vec2 straight = cr_vec2_step(end->at, joint->heading, (double)(way * i) * river->step);
        end[way * i].at =
            cr_vec2_lerp(straight, end[way * i].at, cr_smoothstep(0, HEADING_POINTS, (double)i));
    }
}

/* The coarsest ground that is as good as the true one. A gentle valley has a smooth floor. */
static uint32_t lod_for(const cr_reach_plan *plan)
{
    const craton_endless_world *world = plan->network->world;
    double cell = cr_drainage_cell(&world->pyramid.params, cr_node_depth(world));
    double steepest = 0;
    for (cr_cell node = plan->head;
         !cr_is_same_cell(node, plan->end) && plan->network->cells.status == CRATON_OK;) {
        double height = (double)cr_read_node(plan->network, node).height;
        node = cr_receiver_of(plan->network, node);
        double grade = (height - (double)cr_read_node(plan->network, node).height) / cell;
        steepest = CR_MAX(steepest, grade);
    }
    return steepest > gentle_grade ? 1 : 2;
}

static craton_status shape_line(builder *work, cr_scratch *memory)
{
    const cr_reach_plan *plan = &work->plan;
    cr_query *query = plan->network->cells.query;
    cr_river *river = work->river;
    double width = (double)cr_read_node(plan->network, plan->last).width;
    double amount = CR_MIN(meander, widest_meander / cr_meander_reach(width, river->step));
    double reach = amount * cr_meander_reach(width, river->step) + 2 * width;
    CR_TRY(cr_avoid_sites(query, river));
    CR_TRY(
        cr_read_river_corridor(plan->network, river, reach, lod_for(plan), memory, &work->raster));
    cr_river_set_origin(river, work->raster.origin);
    cr_meander_river(&work->raster, NULL, 0, amount, river);
    if (!plan->has_spring && !plan->out_of)
        meet_joint(work, &plan->first_joint, 1);
    if (plan->ending == CR_REACH_GOES_ON && !plan->into)
        meet_joint(work, &plan->end_joint, -1);
    CR_TRY(cr_avoid_sites(query, river));
    if (plan->ending == CR_REACH_JOINS)
        CR_TRY(join_trunk(work));
    CR_TRY(cr_limit_river_curvature(river, CR_GROUND_SPACING, work->error));
    cr_smooth_river(river, FINAL_BLUR_PASSES);
    return CRATON_OK;
}

/* Still water */

/* False if none of it is left. One that another goes on as always keeps its start. */
static bool trim_mouth(builder *work)
{
    const cr_reach_plan *plan = &work->plan;
    cr_river *river = work->river;
    size_t shore = river->points.count;
    while (shore > 0 && water_under(work, shore - 1))
        shore--;
    if (shore == 0 && (plan->has_spring || plan->first_joint.is_drowned))
        return false;
    size_t last = river->points.count - 1;
    river->points.count = CR_MIN(shore + offshore_points(river, CR_MIN(shore, last)), last) + 1;
    cr_vec2 tip = cr_reach_place(work->reach, river->points.count - 1);
    work->reach->into = plan->into ? plan->into->id : cr_outlet_lake_at(&plan->network->cells, tip);
    work->last_level = plan->into ? plan->into->level : 0;
    river->end = work->reach->into ? CRATON_RIVER_ENDS_IN_LAKE : CRATON_RIVER_ENDS_IN_SEA;
    cr_widen_river_downstream(river);
    return true;
}

static void trim_source(builder *work)
{
    cr_river *river = work->river;
    size_t shore = 0;
    while (shore + 2 < river->points.count && water_under(work, shore))
        shore++;
    size_t first = shore - CR_MIN(shore, offshore_points(river, shore));
    river->points.count -= first;
    memmove(river->points.items, cr_river_points(river) + first,
            river->points.count * sizeof(cr_river_point));
    work->reach->out_of = work->plan.out_of ? work->plan.out_of->id : 0;
    work->reach->starts_offshore = !work->plan.out_of;
}

static bool settle_ends(builder *work)
{
    const cr_reach_plan *plan = &work->plan;
    bool goes_on = plan->ending == CR_REACH_GOES_ON && !plan->into && !plan->end_joint.is_drowned;
    if (goes_on) {
        work->river->end = CRATON_RIVER_ENDS_IN_RIVER;
        work->reach->goes_on = true;
        work->reach->into = id_of(plan->network->world, plan->end);
        work->reach->into_head = plan->end;
        work->last_level = plan->end_joint.level;
    } else if (work->river->end != CRATON_RIVER_ENDS_IN_RIVER && !trim_mouth(work)) {
        return false;
    }
    if (plan->out_of || (!plan->has_spring && plan->first_joint.is_drowned))
        trim_source(work);
    return true;
}

/* The whole */

/* By where its stem ends, which all the reaches of that agree on. */
static void give_name(cr_stream_network *network, cr_cell node, cr_reach *reach)
{
    const craton_endless_world *world = network->world;
    while (cr_is_stem(network, node))
        node = cr_receiver_of(network, node);
    const craton_style *style =
        cr_ruling_style(world, cr_cell_place(world, cr_node_depth(world), node));
    cr_name name = cr_name_for(style, CR_NAME_RIVER, cr_cell_hash(world, NAME_STREAM, node));
    cr_fit_name(reach->name, sizeof reach->name, name.text);
}

static void finish(builder *work)
{
    cr_stream_network *network = work->plan.network;
    cr_river *river = work->river;
    cr_river_point *points = cr_river_points(river);
    const cr_style_water *style = cr_ruling_style(network->world, river->origin)->water;
    for (size_t i = 0; i < river->points.count && river->is_dry; i++)
        points[i].width = CR_MIN(points[i].width * style->washes.width, widest_wash);
    cr_set_reach_levels(&work->raster, work->plan.out_of, work->first_level, work->last_level,
                        river);
    cr_shape_river_banks(&work->raster, CR_GROUND_SPACING, &style->rivers, 0, river);
    river->catchment = cr_read_node(network, work->plan.last).area * 1e6F;
    for (size_t i = 0; i < river->points.count; i++) {
        points[i].bar_width = CR_MIN(points[i].bar_width, widest_bar) *
                              cr_smoothstep(0, full_bar_bend, fabs(points[i].bend));
        work->reach->bounds =
            cr_rect_union(work->reach->bounds,
                          cr_rect_around(cr_reach_place(work->reach, i), points[i].width / 2));
    }
    if (!river->is_dry)
        give_name(network, work->plan.last, work->reach);
}

static craton_status find_trunks(cr_reach_plan *plan)
{
    cr_cell donors[CR_STEP_COUNT];
    size_t count =
        plan->ending == CR_REACH_JOINS ? cr_list_donors(plan->network, plan->end, donors) : 0;
    for (size_t i = 0; i < count && !cr_is_same_cell(donors[i], plan->last); i++) {
        cr_trunk *trunk = &plan->trunks[plan->trunk_count];
        trunk->head = cr_head_of(plan->network, donors[i]);
        CR_TRY(cr_read_reach(plan->network, trunk->head, &trunk->reach));
        plan->trunk_count += trunk->reach != NULL;
    }
    return CRATON_OK;
}

static craton_status build(builder *work, cr_stream_network *network, cr_cell head,
                           cr_scratch *memory)
{
    CR_TRY(cr_plan_reach(network, head, &work->plan));
    CR_TRY(find_trunks(&work->plan));
    work->river->is_dry = cr_read_node(network, head).stream == CR_NODE_WASH;
    work->first_level = work->plan.has_spring ? HUGE_VAL : work->plan.first_joint.level;
    CR_TRY(cr_trace_course(&work->plan, work->river));
    if (work->river->points.count == 0)
        return CRATON_OK;
    CR_TRY(shape_line(work, memory));
    if (settle_ends(work))
        finish(work);
    else
        work->river->points.count = 0;
    return network->cells.status;
}

static void free_reach(void *reach)
{
    cr_river_release(&((cr_reach *)reach)->river);
    cr_free(reach);
}

static craton_status make_reach(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_stream_network *network = user;
    cr_query *query = network->cells.query;
    cr_cell head = {key.x, key.z};
    cr_reach *reach = cr_allocate(query->context, 1, sizeof *reach, query->error);
    if (!reach)
        return CRATON_ERROR_MEMORY;
    *reach = (cr_reach){.river = cr_river_begin(query->context, id_of(query->world, head)),
                        .bounds = CR_NO_RECT};
    *value = (cr_cache_value){reach, sizeof *reach, free_reach};
    builder work = {.reach = reach, .river = &reach->river, .error = query->error};
    cr_scratch memory = {.context = query->context};
    craton_status status = build(&work, network, head, &memory);
    craton_heightmap_release(work.raster.heightmap);
    cr_scratch_release(&memory);
    cr_list_release(&reach->river.scratch_points);
    value->size += reach->river.points.capacity * sizeof(cr_river_point);
    return status;
}

craton_status cr_read_reach(cr_stream_network *network, cr_cell head, const cr_reach **reach)
{
    const void *made;
    CR_TRY(network->cells.status);
    CR_TRY(
        cr_cache_get(&network->cells.query->cache, cr_reach_key(head), make_reach, network, &made));
    *reach = ((const cr_reach *)made)->river.points.count > 0 ? made : NULL;
    return CRATON_OK;
}
