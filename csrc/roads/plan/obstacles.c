#include "roads/plan/obstacles.h"

#include "roads/ground_limits.h"

/* In metres. */
static const double verge = 0.5;  /* Beside a road, that must be clear too. */
static const double road_gap = 2; /* Between the edges of two roads. */
static const double shortest_loop = 40;

enum { FEWEST_LOOP_NODES = 8 };

bool cr_is_in_water(const cr_road_plan *plan, cr_vec2 at)
{
    cr_vec2 stored = cr_road_node_at(at, 0).at;
    return cr_road_is_wet(&plan->raster, cr_sample_at(plan->raster.heightmap, stored.x, stored.z));
}

bool cr_is_by_water(const cr_road_plan *plan, cr_vec2 at, double width)
{
    const craton_heightmap *map = plan->raster.heightmap;
    cr_samples_box box = cr_samples_near(map, at.x, at.z, width / 2 + verge);
    for (size_t row = box.top; row <= box.bottom; row++)
        for (size_t column = box.left; column <= box.right; column++)
            if (cr_road_is_wet(&plan->raster, row * map->width + column))
                return true;
    return false;
}

bool cr_is_by_building(const cr_road_plan *plan, cr_vec2 at, double width)
{
    return cr_plan_has_obstacle(plan, at, width / 2 + verge);
}

bool cr_is_way_blocked(const cr_road_plan *plan, cr_vec2 at, double width)
{
    return cr_is_by_water(plan, at, width) || cr_is_by_building(plan, at, width);
}

cr_vec2 cr_nearest_gate(const cr_road_plan *plan, uint32_t village, cr_vec2 at)
{
    const craton_settlement *owner = &plan->features.villages[village];
    cr_vec2 nearest = cr_vec2_xz(owner->position);
    for (uint32_t i = 0; i < owner->gate_count; i++) {
        cr_vec2 gate = cr_vec2_xz(plan->features.gates[owner->first_gate + i].position);
        if (i == 0 || cr_vec2_distance(gate, at) < cr_vec2_distance(nearest, at))
            nearest = gate;
    }
    return nearest;
}

double cr_gap_to_place(const cr_road_plan *plan, cr_line_end place, cr_vec2 at)
{
    if (place.kind == CR_END_VILLAGE)
        return cr_vec2_distance(cr_nearest_gate(plan, place.place, at), at);
    return cr_footprint_distance((const cr_footprint *)plan->sites.items + place.place, at.x, at.z);
}

cr_collision_query cr_collisions_at(const cr_road_plan *plan, cr_vec2 at, double width)
{
    double reach = width / 2 + road_gap;
    return (cr_collision_query){cr_nodes_near(plan, at, reach + CR_WIDEST_ROAD / 2), reach};
}

bool cr_next_collision(cr_collision_query *query, cr_node_ref *ref)
{
    while (cr_next_node(&query->nodes, ref)) {
        const cr_road_node *other = cr_plan_node(query->nodes.plan, *ref);
        if (cr_vec2_distance(query->nodes.at, other->at) < query->reach + other->width / 2)
            return true;
    }
    return false;
}

bool cr_is_by_road(const cr_road_plan *plan, cr_vec2 at, double width)
{
    cr_collision_query query = cr_collisions_at(plan, at, width);
    cr_node_ref ref;
    return cr_next_collision(&query, &ref);
}

void cr_mark_collisions(const cr_road_plan *plan, cr_road_line *line)
{
    for (size_t i = 0; i < line->nodes.count; i++) {
        cr_road_node *node = cr_line_nodes(line) + i;
        cr_collision_query query = cr_collisions_at(plan, node->at, line->source.width);
        for (cr_node_ref ref;
             !node->is_blocked && !node->is_crossing && cr_next_collision(&query, &ref);)
            if (!(node->is_held && cr_plan_node(plan, ref)->is_held))
                node->is_bad = node->is_blocked = true;
    }
}

craton_status cr_find_loop(const cr_road_plan *plan, cr_polyline line, double width, cr_loop *loop)
{
    size_t lag = CR_MAX(cr_plan_nodes_in(plan, shortest_loop), (size_t)FEWEST_LOOP_NODES);
    double radius = width / 2 + verge;
    cr_occupancy passed = cr_occupancy_begin(cr_plan_context(plan));
    craton_status status = CRATON_OK;
    *loop = (cr_loop){0};
    for (size_t i = lag; i < line.count && !loop->is_found && status == CRATON_OK; i++) {
        status = cr_occupancy_add(&passed, cr_disc_at(cr_polyline_point(line, i - lag), radius),
                                  plan->error);
        const cr_shape2 *met =
            cr_occupancy_find(&passed, cr_disc_at(cr_polyline_point(line, i), radius));
        if (met)
            *loop = (cr_loop){(size_t)(met - (const cr_shape2 *)passed.shapes.items), i, true};
    }
    cr_occupancy_release(&passed);
    return status;
}
