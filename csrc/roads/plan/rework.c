/* A sample is stale if its natural ground has changed, or a road within reach of it has come or
 * gone. Stale samples go back to the natural ground and are shaped anew for every road near them.
 * The others keep their bits, unless grading must move one beside a steep segment. Each stretch is
 * graded on its own, so that a hard one costs the rest nothing, and those that meet take turns. */
#include "roads/plan/rework.h"

#include "roads/deck.h"
#include "roads/earthworks.h"
#include "roads/fine_grading.h"
#include "roads/plan/detour.h"
#include "roads/plan/listing.h"
#include "roads/rough_grading.h"

/* Roads that share samples undo each other's grading by less each turn. All stretches are looked at
 * in the first turn of a round, and in the others only those that have been graded. */
enum { MAX_ROUNDS = 8, TURNS_PER_ROUND = 24 };

typedef enum grading { UNGRADED, GRADED, HOPELESS /* Even on its own. */ } grading;

/* How near to a stale sample a node is: in one cell with it, within the reach of its earthworks, or
 * in the box round that. */
typedef enum nearness { IN_CELL, IN_REACH, IN_BOX, NEARNESS_COUNT } nearness;

/* Runs of nodes, as roads. */
typedef struct stretches {
    cr_road_set set;
    cr_list widths, grades; /* double */
} stretches;

craton_status cr_rework_begin(cr_rework *rework, const cr_road_plan *plan,
                              const cr_held_network *held)
{
    const cr_raster *now = &plan->raster;
    const cr_raster *before = &held->raster;
    craton_context *context = cr_plan_context(plan);
    size_t count = cr_heightmap_count(now->heightmap);
    rework->waypoints = CR_LIST(context, craton_waypoint);
    rework->steep = CR_LIST(context, cr_vec2);
    rework->is_stale = cr_allocate(context, count, 1, plan->error);
    if (!rework->is_stale)
        return CRATON_ERROR_MEMORY;
    const cr_road_ground grounds[2] = {{.natural = *now}, {.natural = *before}};
    const float *old = cr_heights(before->heightmap);
    const float *built = cr_heights(rework->built);
    for (size_t i = 0; i < count; i++)
        rework->is_stale[i] = cr_heights(now->heightmap)[i] != old[i] ||
                              (built[i] != old[i] && cr_road_ground_is_fixed(&grounds[0], i) !=
                                                         cr_road_ground_is_fixed(&grounds[1], i));
    return cr_list_append(&rework->waypoints, held->features.road_points,
                          held->features.road_point_count, plan->error);
}

void cr_rework_release(cr_rework *rework)
{
    cr_free(rework->is_stale);
    cr_list_release(&rework->waypoints);
    cr_list_release(&rework->steep);
}

/* The samples that a node's earthworks bear on. It is a disc, since the corners of a box would
 * carry a change half as far again, once to the stale samples and once more to the roads by those.
 */
typedef struct surroundings {
    cr_vec2 center;
    double radius;
    cr_samples_box box;
} surroundings;

static surroundings surroundings_of(const cr_road_plan *plan, cr_vec2 at, double width)
{
    const craton_heightmap *map = plan->raster.heightmap;
    double reach = cr_earthworks_reach(map, width) + plan->params.waypoint_spacing;
    return (surroundings){at, reach, cr_samples_near(map, at.x, at.z, reach)};
}

static bool is_within(const craton_heightmap *map, const surroundings *near, size_t column,
                      size_t row)
{
    cr_vec2 at = {cr_x_of(map, (double)column), cr_z_of(map, (double)row)};
    return cr_vec2_distance(at, near->center) <= near->radius;
}

static void make_stale(const cr_rework *rework, surroundings near)
{
    for (size_t row = near.box.top; row <= near.box.bottom; row++)
        for (size_t column = near.box.left; column <= near.box.right; column++)
            if (is_within(rework->built, &near, column, row))
                rework->is_stale[row * rework->built->width + column] = 1;
}

static bool has_stale(const cr_rework *rework, surroundings near)
{
    for (size_t row = near.box.top; row <= near.box.bottom; row++)
        for (size_t column = near.box.left; column <= near.box.right; column++)
            if (rework->is_stale[row * rework->built->width + column] &&
                is_within(rework->built, &near, column, row))
                return true;
    return false;
}

static bool is_still_built(const cr_road_plan *plan, cr_vec2 at)
{
    cr_node_query query = cr_nodes_near(plan, at, 0);
    for (cr_node_ref ref; cr_next_node(&query, &ref);)
        if (cr_plan_node(plan, ref)->is_built)
            return true;
    return false;
}

static craton_status note_changed_nodes(cr_rework *rework, const cr_road_plan *plan)
{
    const craton_waypoint *points = rework->waypoints.items;
    for (size_t i = 0; i < rework->waypoints.count; i++) {
        cr_vec2 at = cr_vec2_xz(points[i].position);
        double width = CR_MAX((double)points[i].width, plan->params.width);
        if (!is_still_built(plan, at))
            make_stale(rework, surroundings_of(plan, at, width));
    }
    rework->waypoints.count = 0;
    for (size_t slot = rework->first_slot; slot < plan->lines.count; slot++) {
        const cr_road_line *line = cr_plan_line(plan, slot);
        for (size_t i = 0; i < line->nodes.count; i++) {
            cr_road_node *node = cr_line_nodes(line) + i;
            craton_waypoint point = {{(float)node->at.x, 0, (float)node->at.z},
                                     (float)line->source.width};
            if (!node->is_built)
                make_stale(rework, surroundings_of(plan, node->at, line->source.width));
            node->is_built = true;
            CR_TRY(cr_list_append(&rework->waypoints, &point, 1, plan->error));
        }
    }
    return CRATON_OK;
}

static bool is_due(const cr_rework *rework, const cr_road_plan *plan, const cr_road_line *line,
                   size_t node, nearness how)
{
    cr_vec2 at = cr_line_nodes(line)[node].at;
    surroundings near = surroundings_of(plan, at, line->source.width);
    if (how != IN_REACH)
        near.radius = DBL_MAX;
    if (how == IN_CELL)
        near.box = cr_samples_near(rework->built, at.x, at.z, 0);
    return has_stale(rework, near);
}

static craton_status list_due(const cr_rework *rework, const cr_road_plan *plan, nearness how,
                              stretches *due)
{
    for (size_t slot = rework->first_slot; slot < plan->lines.count; slot++) {
        const cr_road_line *line = cr_plan_line(plan, slot);
        const cr_road_node *nodes = line->nodes.items;
        for (size_t last = 0; last + 1 < line->nodes.count; last++) {
            if (!is_due(rework, plan, line, last + 1, how))
                continue;
            size_t first = last++;
            while (first > 0 && nodes[first - 1].starts_deck)
                first--;
            while (last + 1 < line->nodes.count &&
                   (nodes[last].starts_deck || is_due(rework, plan, line, last, how) ||
                    is_due(rework, plan, line, last + 1, how)))
                last++;
            CR_TRY(cr_list_stretch(line, first, last, &due->set, plan->error));
            CR_TRY(cr_list_append(&due->widths, &line->source.width, 1, plan->error));
            CR_TRY(cr_list_append(&due->grades, &line->source.max_grade, 1, plan->error));
        }
    }
    return CRATON_OK;
}

/* `spare` starts as the natural ground. */
static craton_status shape_stale(const cr_rework *rework, const cr_road_plan *plan,
                                 const stretches *due, craton_heightmap *spare)
{
    size_t count = cr_heightmap_count(spare);
    cr_scratch memory = {.context = cr_plan_context(plan)};
    uint8_t *mask = cr_scratch_zeros(&memory, count, 1, plan->error);
    cr_features roads = cr_road_set_features(&due->set);
    cr_road_ground ground = {plan->raster, spare};
    craton_status status = mask ? CRATON_OK : CRATON_ERROR_MEMORY;
    if (mask && roads.road_count > 0)
        status = cr_roads_shape_cross_sections(&ground, &roads, due->widths.items, mask, plan->job,
                                               plan->error);
    for (size_t i = 0; i < count && status == CRATON_OK; i++) {
        if (rework->is_stale[i]) {
            cr_heights(rework->built)[i] = cr_heights(spare)[i];
            rework->mask[i] = mask[i];
        }
    }
    cr_scratch_release(&memory);
    return status;
}

/* Rough grading goes over all the waypoints that it is given, so each stretch is given its own. */
static craton_status grade_roughly(const cr_rework *rework, const cr_road_plan *plan,
                                   stretches *due)
{
    cr_road_ground ground = {plan->raster, rework->built};
    cr_features all = cr_road_set_features(&due->set);
    const double *grades = due->grades.items;
    craton_bridge *bridges = due->set.bridges.items;
    for (size_t i = 0, bridge = 0; grades && i < all.road_count; i++) {
        cr_features one = cr_one_road(&all, i);
        craton_road *road = (craton_road *)due->set.roads.items + i;
        for (size_t k = 0; bridges && k < one.bridge_count; k++)
            bridges[bridge++].first_point -= road->first_point;
        one.road_points += road->first_point;
        one.road_point_count = road->point_count;
        road->first_point = 0;
        CR_TRY(cr_roads_rough_grade(&ground, &one, grades[i], plan->job, plan->error));
    }
    return CRATON_OK;
}

/* One turn, for the stretches that are at least as far as `least`. */
static craton_status take_turn(cr_rework *rework, const cr_road_plan *plan, const stretches *due,
                               const craton_heightmap *rough, grading *states, grading least,
                               bool *has_moved)
{
    cr_road_ground ground = {plan->raster, rework->built};
    cr_features all = cr_road_set_features(&due->set);
    const double *grades = due->grades.items;
    cr_steep_spots spots = {.places = CR_LIST(cr_plan_context(plan), cr_vec2)};
    craton_status status = CRATON_OK;
    *has_moved = false;
    for (size_t i = 0; grades && i < all.road_count && status == CRATON_OK; i++) {
        if (states[i] < least || states[i] == HOPELESS)
            continue;
        cr_features one = cr_one_road(&all, i);
        bool is_needed = false;
        status =
            cr_roads_need_fine_grading(rework->built, &one, grades[i], &is_needed, plan->error);
        if (status != CRATON_OK || !is_needed)
            continue;
        status =
            cr_roads_fine_grade(&ground, rough, &one, grades[i], plan->job, &spots, plan->error);
        states[i] = spots.steepest > 0 ? HOPELESS : GRADED;
        *has_moved = true;
    }
    cr_list_release(&spots.places);
    return status;
}

static craton_status grade_finely(cr_rework *rework, const cr_road_plan *plan, const stretches *due,
                                  const craton_heightmap *rough, cr_scratch *memory)
{
    grading *states = cr_scratch_zeros(memory, due->set.roads.count, sizeof *states, plan->error);
    if (!states)
        return CRATON_ERROR_MEMORY;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        bool has_moved = false;
        CR_TRY(take_turn(rework, plan, due, rough, states, UNGRADED, &has_moved));
        if (!has_moved)
            break;
        for (int turn = 1; turn < TURNS_PER_ROUND && has_moved; turn++)
            CR_TRY(take_turn(rework, plan, due, rough, states, GRADED, &has_moved));
    }
    return CRATON_OK;
}

static craton_status list_steep(cr_rework *rework, const cr_road_plan *plan, const stretches *due)
{
    cr_features all = cr_road_set_features(&due->set);
    const double *grades = due->grades.items;
    cr_steep_spots spots = {.places = rework->steep};
    spots.places.count = 0;
    craton_status status = CRATON_OK;
    for (size_t i = 0; grades && i < all.road_count && status == CRATON_OK; i++) {
        cr_features one = cr_one_road(&all, i);
        status = cr_roads_find_steep_spots(rework->built, &one, grades[i], &spots, plan->error);
    }
    rework->steep = spots.places;
    return status;
}

/* On a long climb, grading goes on along the road for as far as it is let. So it is given the
 * longer stretches only if it has left a road too steep just past a shorter one. */
static craton_status rework_stale(cr_rework *rework, const cr_road_plan *plan,
                                  stretches due[NEARNESS_COUNT], craton_heightmap *spare,
                                  cr_scratch *memory)
{
    for (int how = 0; how < NEARNESS_COUNT; how++)
        CR_TRY(list_due(rework, plan, (nearness)how, &due[how]));
    CR_TRY(shape_stale(rework, plan, &due[IN_BOX], spare));
    CR_TRY(grade_roughly(rework, plan, &due[IN_CELL]));
    memcpy(cr_heights(spare), cr_heights(rework->built), spare->heights->size);
    memset(rework->is_stale, 0, cr_heightmap_count(spare));
    CR_TRY(grade_finely(rework, plan, &due[IN_REACH], spare, memory));
    CR_TRY(list_steep(rework, plan, &due[IN_REACH]));
    size_t in_reach = rework->steep.count;
    CR_TRY(list_steep(rework, plan, &due[IN_BOX]));
    if (rework->steep.count <= in_reach)
        return CRATON_OK;
    CR_TRY(grade_finely(rework, plan, &due[IN_BOX], spare, memory));
    return list_steep(rework, plan, &due[IN_BOX]);
}

craton_status cr_rework_ground(cr_rework *rework, cr_road_plan *plan)
{
    craton_context *context = cr_plan_context(plan);
    rework->steep.count = 0;
    CR_TRY(note_changed_nodes(rework, plan));
    if (!memchr(rework->is_stale, 1, cr_heightmap_count(rework->built)))
        return CRATON_OK;
    craton_heightmap *spare;
    CR_TRY(craton_heightmap_copy(plan->raster.heightmap, &spare, plan->error));
    stretches due[NEARNESS_COUNT];
    for (int i = 0; i < NEARNESS_COUNT; i++)
        due[i] = (stretches){cr_road_set_begin(context), CR_LIST(context, double),
                             CR_LIST(context, double)};
    cr_scratch memory = {.context = context};
    craton_status status = rework_stale(rework, plan, due, spare, &memory);
    for (int i = 0; i < NEARNESS_COUNT; i++) {
        cr_road_set_release(&due[i].set);
        cr_list_release(&due[i].widths);
        cr_list_release(&due[i].grades);
    }
    cr_scratch_release(&memory);
    craton_heightmap_release(spare);
    return status;
}

craton_status cr_avoid_steep_places(const cr_rework *rework, cr_road_plan *plan)
{
    CR_TRY(cr_list_append(&plan->avoided, rework->steep.items, rework->steep.count, plan->error));
    for (size_t i = 0; i < rework->steep.count; i++) {
        cr_vec2 at = ((const cr_vec2 *)rework->steep.items)[i];
        cr_node_query query = cr_nodes_near(plan, at, plan->params.waypoint_spacing);
        cr_node_ref latest = {.slot = CR_NO_INDEX};
        for (cr_node_ref ref; cr_next_node(&query, &ref);)
            if (cr_plan_node(plan, ref)->is_built &&
                (latest.slot == CR_NO_INDEX || ref.slot > latest.slot))
                latest = ref;
        if (latest.slot == CR_NO_INDEX)
            continue;
        cr_road_line line = cr_plan_lift(plan, latest.slot);
        cr_detour detour = {latest.node, latest.node, .follows = true, .is_brief = true};
        craton_status status = cr_find_detour(plan, &line, &detour);
        if (status == CRATON_OK)
            status = cr_plan_lay(plan, &line);
        cr_list_release(&line.nodes);
        CR_TRY(status);
    }
    return CRATON_OK;
}
