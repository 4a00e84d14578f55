#include "roads/plan/line_ends.h"

#include "roads/plan/obstacles.h"
#include "roads/terminals.h"

/* In metres of easy road. */
static const double junction_cost = 30;
static const double used_gate_cost = 40;
static const double miss_cost = 5;      /* A metre from the end node, */
static const double max_gate_miss = 20; /* up to this many for a gate. */

static const double site_end_spacing = 6; /* Metres between the places where a road may end. */

enum { DISC_SIDES = 48, NODES_PER_FAR_JUNCTION = 3 };

typedef struct gathering {
    cr_road_window *window;
    const cr_road_plan *plan;
    const cr_road_line *line;
    int end;
    cr_vec2 wanted;
    double miss_cost;
    cr_list *terminals;
} gathering;

cr_shape2 cr_line_end_disc(const cr_road_plan *plan, const cr_road_line *line, int end)
{
    cr_line_end own = line->ends[end];
    if (own.kind == CR_END_VILLAGE)
        return ((const cr_shape2 *)plan->villages.shapes.items)[own.place];
    if (own.kind == CR_END_SITE)
        return cr_disc_at(cr_vec2_xz(plan->features.sites[own.place].position),
                          (double)plan->features.sites[own.place].radius);
    return cr_disc_at(cr_line_end_node(line, end)->at, own.kind == CR_END_JUNCTION ? own.reach : 0);
}

static bool may_join(const cr_road_plan *plan, const cr_road_line *line, int end, uint32_t member)
{
    cr_line_end own = line->ends[end];
    uint32_t home = cr_end_member(plan, line->ends[!end]);
    if (own.filter == CR_JOIN_ROAD)
        return member >= cr_slot_member(plan, 0);
    if (own.filter == CR_JOIN_ANY)
        return member != home;
    if (own.filter == CR_JOIN_PLACE)
        return cr_plan_part(plan, member) == cr_plan_part(plan, own.place);
    if (line->slot != CR_NO_INDEX)
        home = cr_slot_member(plan, line->slot);
    return (home == CR_NO_INDEX || cr_plan_part(plan, member) != cr_plan_part(plan, home)) &&
           (own.filter == CR_JOIN_OTHER || *cr_plan_part_bits(plan, member) & CR_PART_HAS_VILLAGE);
}

static bool may_join_village(const cr_road_plan *plan, const cr_road_line *line, int end,
                             uint32_t village)
{
    cr_shape2 reach = cr_line_end_disc(plan, line, end);
    return cr_shape2_overlap(&reach, (const cr_shape2 *)plan->villages.shapes.items + village) &&
           may_join(plan, line, end, village);
}

bool cr_has_anything_to_join(const cr_road_plan *plan, const cr_road_line *line, int end)
{
    cr_shape2 reach = cr_line_end_disc(plan, line, end);
    cr_spatial_query villages = cr_occupancy_query(&plan->villages, cr_shape2_bounds(&reach));
    for (uint32_t i = 0; cr_spatial_query_next(&villages, &i);)
        if (may_join_village(plan, line, end, i))
            return true;
    cr_node_query nodes = cr_nodes_near(plan, reach.center, reach.radius);
    for (cr_node_ref ref; cr_next_node(&nodes, &ref);)
        if (may_join(plan, line, end, cr_slot_member(plan, ref.slot)))
            return true;
    return false;
}

static craton_status add(const gathering *work, cr_vec2 at, cr_vec2 direction, double height,
                         uint32_t kind, double cost)
{
    const cr_cost_grid *grid = &work->window->router.grid;
    cr_terminal terminal = {.connector = {at, direction, 0},
                            .height = height,
                            .cost = cost + work->miss_cost * cr_vec2_distance(at, work->wanted),
                            .village = kind,
                            .index = CR_NO_INDEX};
    return cr_add_terminals(grid, terminal, work->terminals, work->plan->error);
}

static craton_status add_gates(const gathering *work, uint32_t village)
{
    const cr_road_plan *plan = work->plan;
    const cr_cost_grid *grid = &work->window->router.grid;
    const craton_settlement *owner = &plan->features.villages[village];
    for (uint32_t i = owner->first_gate; i < owner->first_gate + owner->gate_count; i++) {
        cr_vec2 at = cr_vec2_xz(plan->features.gates[i].position);
        cr_node_ref other;
        double cost = work->miss_cost * CR_MIN(cr_vec2_distance(at, work->wanted), max_gate_miss);
        if (cr_plan_find_shared(plan, at, CR_NO_INDEX, &other))
            cost += used_gate_cost;
        if (cr_cost_grid_contains(grid, at))
            CR_TRY(cr_add_gate_terminals(grid, village, i, cost, work->terminals, plan->error));
    }
    return CRATON_OK;
}

static craton_status add_site_end(const gathering *work, cr_vec2 at, cr_vec2 outwards)
{
    if (!cr_cost_grid_contains(&work->window->router.grid, at) || cr_is_in_water(work->plan, at))
        return CRATON_OK;
    return add(work, at, outwards, cr_plan_ground_at(work->plan, at), CRATON_SITE_END, 0);
}

static craton_status add_site_edge(const gathering *work, const cr_footprint *site)
{
    cr_vec2 center = {(double)site->from[0], (double)site->from[1]};
    for (int i = 0; site->corner_count == 0 && i < DISC_SIDES; i++) {
        cr_vec2 outwards = cr_vec2_from_yaw(2 * CR_PI * i / (double)DISC_SIDES);
        CR_TRY(
            add_site_end(work, cr_vec2_step(center, outwards, (double)site->radii[0]), outwards));
    }
    double spacing = site_end_spacing * work->plan->params.grid_step / 10;
    double next = spacing / 2;
    for (uint32_t i = 0; i < site->corner_count; i++) {
        cr_vec2 from = site->corners[i];
        cr_vec2 to = site->corners[(i + 1) % site->corner_count];
        cr_vec2 along = cr_vec2_direction(from, to);
        double length = cr_vec2_distance(from, to);
        double stride = CR_MAX(spacing, length / (double)DISC_SIDES);
        while (next < length) {
            cr_vec2 at = cr_vec2_step(from, along, next);
            cr_vec2 left = cr_vec2_perpendicular(along);
            cr_vec2 probe = cr_vec2_step(at, left, 0.01);
            bool is_outside = cr_footprint_distance(site, probe.x, probe.z) > 0;
            CR_TRY(add_site_end(work, at, is_outside ? left : (cr_vec2){-left.x, -left.z}));
            next += stride;
        }
        next -= length;
    }
    return CRATON_OK;
}

/* Both sides of a node, and at an end that leads nowhere the way straight on. */
static craton_status add_junction(const gathering *work, cr_node_ref ref)
{
    const cr_road_plan *plan = work->plan;
    const cr_road_line *other = cr_plan_line(plan, ref.slot);
    const cr_road_node *node = cr_plan_node(plan, ref);
    cr_vec2 along = cr_polyline_tangent(cr_line_polyline(other), ref.node);
    if (ref.node == 0 || ref.node + 1 == other->nodes.count) {
        cr_end_kind kind = other->ends[ref.node > 0].kind;
        if (kind != CR_END_FREE && kind != CR_END_LOOSE)
            return CRATON_OK;
        cr_vec2 onwards = ref.node > 0 ? along : (cr_vec2){-along.x, -along.z};
        CR_TRY(add(work, node->at, onwards, node->height, CRATON_JUNCTION, 0));
    } else if (!cr_takes_junction(plan, ref) ||
               (work->miss_cost == 0 && ref.node % NODES_PER_FAR_JUNCTION != 0)) {
        return CRATON_OK;
    }
    for (int side = -1; side <= 1; side += 2)
        CR_TRY(add(work, node->at, (cr_vec2){side * along.z, -side * along.x}, node->height,
                   CRATON_JUNCTION, junction_cost));
    return CRATON_OK;
}

static craton_status add_network(const gathering *work)
{
    const cr_road_plan *plan = work->plan;
    cr_road_window *window = work->window;
    cr_shape2 reach = cr_line_end_disc(plan, work->line, work->end);
    const cr_node_ref *refs = window->nodes.items;
    for (size_t i = 0; i < window->nodes.count; i++)
        if (cr_vec2_distance(cr_plan_node(plan, refs[i])->at, reach.center) <= reach.radius &&
            may_join(plan, work->line, work->end, cr_slot_member(plan, refs[i].slot)))
            CR_TRY(add_junction(work, refs[i]));
    CR_TRY(
        cr_occupancy_list(&plan->villages, cr_shape2_bounds(&reach), &window->found, plan->error));
    const cr_keyed *villages = window->found.items;
    for (size_t i = 0; i < window->found.count; i++)
        if (may_join_village(plan, work->line, work->end, villages[i].index))
            CR_TRY(add_gates(work, villages[i].index));
    return CRATON_OK;
}

static craton_status gather(const gathering *work, size_t index)
{
    const cr_road_line *line = work->line;
    const cr_road_node *node = cr_line_nodes(line) + index;
    cr_line_end own = line->ends[work->end];
    if (node != cr_line_end_node(line, work->end)) {
        cr_vec2 onwards = cr_vec2_direction(node[work->end ? 1 : -1].at, node->at);
        return add(work, node->at, onwards, node->height, CRATON_FREE_END, 0);
    }
    if (own.kind == CR_END_VILLAGE)
        return add_gates(work, own.place);
    if (own.kind == CR_END_SITE)
        return add_site_edge(work, (const cr_footprint *)work->plan->sites.items + own.place);
    if (own.kind == CR_END_JUNCTION)
        return add_network(work);
    double height = node->is_bad ? cr_plan_ground_at(work->plan, node->at) : node->height;
    return add(work, node->at, (cr_vec2){0}, height, CRATON_FREE_END, 0);
}

craton_status cr_add_line_terminals(cr_road_window *window, const cr_road_line *line, size_t index,
                                    int end, bool follows, cr_list *terminals)
{
    gathering work = {
        window,   window->plan, line, end, cr_line_nodes(line)[index].at, follows ? miss_cost : 0,
        terminals};
    CR_TRY(gather(&work, index));
    cr_terminal *all = terminals->items;
    size_t kept = 0;
    for (size_t i = 0; i < terminals->count; i++)
        if (cr_is_connector_clear(window, &all[i].connector))
            all[kept++] = all[i];
    terminals->count = kept;
    return CRATON_OK;
}
