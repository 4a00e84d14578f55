#include "roads/plan/window.h"

/* In metres. */
static const double junction_gap =
    9; /* From a junction to a bridge, a third road or its road's end. */
static const double probe_spacing = 2;
static const double max_probes = 40;
static const double anchor_slack = 1.5;

/* Steps of the grid beyond the window, from which a thing may still bear on it. */
static const double window_apron = 2;

enum { NODES_PER_CROSSING = 2, NODES_PER_BARRIER = 3 };

/* Each run of a river's points in the area counts as a river. */
static craton_status list_rivers(cr_road_window *window, cr_rect area)
{
    const cr_road_plan *plan = window->plan;
    CR_TRY(cr_occupancy_list(&plan->rivers, area, &window->found, plan->error));
    const cr_keyed *found = window->found.items;
    const cr_node_ref *refs = plan->river_refs.items;
    for (size_t i = 0; i < window->found.count; i++) {
        cr_node_ref first = refs[found[i].index];
        craton_river run = {.first_point = first.node, .point_count = 1};
        for (; i + 1 < window->found.count && found[i + 1].index == found[i].index + 1 &&
               refs[found[i + 1].index].slot == first.slot;
             i++)
            run.point_count++;
        CR_TRY(cr_list_append(&window->rivers, &run, 1, plan->error));
    }
    return CRATON_OK;
}

/* It leaves all the obstacles in `found`. */
static craton_status list_plots(cr_road_window *window, cr_rect area)
{
    const cr_road_plan *plan = window->plan;
    CR_TRY(cr_occupancy_list(&plan->obstacles, area, &window->found, plan->error));
    const cr_keyed *found = window->found.items;
    for (size_t i = 0; i < window->found.count && found[i].index < plan->features.plot_count; i++)
        CR_TRY(
            cr_list_append(&window->plots, &plan->features.plots[found[i].index], 1, plan->error));
    return CRATON_OK;
}

static void add_obstacles(cr_road_window *window)
{
    const cr_road_plan *plan = window->plan;
    cr_cost_grid *grid = &window->router.grid;
    const cr_keyed *found = window->found.items;
    for (size_t i = window->plots.count; i < window->found.count; i++) {
        const cr_shape2 *disc = (const cr_shape2 *)plan->obstacles.shapes.items + found[i].index;
        const cr_footprint *site = cr_plan_obstacle_site(plan, found[i].index);
        uint32_t corners = site ? site->corner_count : 0;
        if (corners == 0)
            cr_cost_grid_add_barrier(grid, disc->center, disc->center, disc->radius);
        for (uint32_t k = 0; k < corners; k++)
            cr_cost_grid_add_barrier(grid, site->corners[k], site->corners[(k + 1) % corners], 0);
    }
    const cr_node_ref *refs = window->nodes.items;
    for (size_t i = 0; i < window->nodes.count; i++) {
        cr_node_ref first = refs[i];
        while (i + 1 < window->nodes.count && refs[i + 1].slot == first.slot &&
               refs[i + 1].node == refs[i].node + 1 &&
               refs[i + 1].node < first.node + NODES_PER_BARRIER)
            i++;
        const cr_road_node *node = cr_plan_node(plan, first);
        cr_cost_grid_add_barrier(grid, node->at, cr_plan_node(plan, refs[i])->at,
                                 node->width / 2 + 1);
    }
}

static bool touches_road(const cr_road_plan *plan, cr_vec2 anchor, cr_vec2 end, double half_width)
{
    double length = cr_vec2_distance(anchor, end);
    cr_node_query query = cr_nodes_near(plan, cr_vec2_lerp(anchor, end, 0.5),
                                        length / 2 + half_width + CR_WIDEST_ROAD / 2);
    for (cr_node_ref ref; cr_next_node(&query, &ref);) {
        const cr_road_node *node = cr_plan_node(plan, ref);
        double touching = half_width + node->width / 2;
        if (touching + anchor_slack >= length)
            continue;
        double t =
            CR_MAX(cr_segment_nearest_t(anchor, end, node->at), (touching + anchor_slack) / length);
        if (cr_vec2_distance(node->at, cr_vec2_lerp(anchor, end, t)) < touching)
            return true;
    }
    return false;
}

/* On a coarse raster a connector could slip between two of a river's samples. */
static bool crosses_river(const cr_road_plan *plan, cr_vec2 from, cr_vec2 to)
{
    cr_vec2 point;
    cr_vec2 flow;
    if (!cr_plan_find_river(plan, cr_vec2_lerp(from, to, 0.5), cr_vec2_distance(from, to) / 2,
                            &point, &flow))
        return false;
    cr_vec2 across = cr_vec2_perpendicular(flow);
    return cr_vec2_dot(across, cr_vec2_sub(from, point)) *
               cr_vec2_dot(across, cr_vec2_sub(to, point)) <
           0;
}

bool cr_is_connector_clear(const cr_road_window *window, const cr_connector *connector)
{
    const cr_road_plan *plan = window->plan;
    const cr_cost_grid *grid = &window->router.grid;
    cr_vec2 end = cr_cost_grid_position(grid, connector->node);
    double length = cr_connector_length(grid, connector);
    if (cr_plan_has_obstacle(plan, connector->anchor, length + grid->half_width)) {
        int count = (int)CR_MIN(length / probe_spacing, max_probes) + 1;
        for (int i = 1; i <= count; i++)
            if (length * i / count - anchor_slack > grid->half_width &&
                cr_plan_has_obstacle(plan, cr_vec2_lerp(connector->anchor, end, (double)i / count),
                                     grid->half_width / 2))
                return false;
    }
    return !crosses_river(plan, connector->anchor, end) &&
           !touches_road(plan, connector->anchor, end, grid->half_width);
}

bool cr_takes_junction(const cr_road_plan *plan, cr_node_ref ref)
{
    const cr_road_line *line = cr_plan_line(plan, ref.slot);
    size_t gap = cr_plan_nodes_in(plan, junction_gap);
    if (ref.node < gap || ref.node + gap >= line->nodes.count)
        return false;
    for (size_t i = ref.node - gap; i <= ref.node + gap; i++)
        if (cr_line_nodes(line)[i].starts_deck)
            return false;
    cr_node_query query = cr_nodes_near(plan, cr_plan_node(plan, ref)->at, junction_gap);
    for (cr_node_ref other; cr_next_node(&query, &other);)
        if (other.slot != ref.slot)
            return false;
    return true;
}

/* A road is crossed squarely, through one of its nodes. */
static craton_status add_crossing(cr_road_window *window, cr_node_ref ref)
{
    const cr_road_plan *plan = window->plan;
    cr_router *router = &window->router;
    const cr_road_node *node = cr_plan_node(plan, ref);
    cr_vec2 along = cr_vec2_direction(node[-1].at, node[1].at);
    const cr_vec2 outwards[2] = {{along.z, -along.x}, {-along.z, along.x}};
    cr_connector sides[2];
    for (int i = 0; i < 2; i++)
        if (!cr_cost_grid_connect(&router->grid, node->at, outwards[i], &sides[i]) ||
            !cr_is_connector_clear(window, &sides[i]))
            return CRATON_OK;
    for (int i = 0; i < 2; i++) {
        uint32_t *starts_here = &router->grid.nodes[sides[i].node].bridge_site;
        cr_bridge_site site = {sides[i], sides[!i], node->height, true};
        if (*starts_here != CR_NO_INDEX)
            continue;
        *starts_here = (uint32_t)router->bridge_sites.count;
        CR_TRY(cr_list_append(&router->bridge_sites, &site, 1, plan->error));
    }
    router->search.bridge_sites = router->bridge_sites.items;
    return CRATON_OK;
}

craton_status cr_road_window_begin(cr_road_window *window, const cr_road_plan *plan,
                                   const cr_cost_window *area, const cr_road_source *source)
{
    craton_context *context = cr_plan_context(plan);
    *window = (cr_road_window){.plan = plan,
                               .nodes = CR_LIST(context, cr_node_ref),
                               .rivers = CR_LIST(context, craton_river),
                               .plots = CR_LIST(context, craton_plot),
                               .way = CR_LIST(context, cr_vec2),
                               .found = CR_LIST(context, cr_keyed)};
    cr_rect near = cr_rect_expand(area->area, window_apron * plan->params.grid_step);
    CR_TRY(list_rivers(window, near));
    CR_TRY(list_plots(window, near));
    CR_TRY(cr_plan_list_nodes(plan, near, &window->nodes));

    cr_features features = plan->features;
    features.rivers = window->rivers.items;
    features.river_count = window->rivers.count;
    features.plots = window->plots.items;
    features.plot_count = window->plots.count;
    cr_road_params params = plan->params;
    params.width = CR_MAX(source->width, params.width); /* For the clearance from water. */
    params.max_grade = source->max_grade;
    cr_road_site site = {&plan->raster, &features, &plan->avoided, area};
    CR_TRY(cr_router_begin(&window->router, &site, &params, plan->job, plan->error));
    add_obstacles(window);
    return CRATON_OK;
}

craton_status cr_road_window_add_crossings(cr_road_window *window)
{
    const cr_road_plan *plan = window->plan;
    const cr_node_ref *refs = window->nodes.items;
    for (size_t i = 0; i < window->nodes.count; i++)
        if (refs[i].node % NODES_PER_CROSSING == 0 &&
            cr_cost_grid_contains(&window->router.grid, cr_plan_node(plan, refs[i])->at) &&
            cr_takes_junction(plan, refs[i]))
            CR_TRY(add_crossing(window, refs[i]));
    return CRATON_OK;
}

void cr_road_window_release(cr_road_window *window)
{
    cr_router_release(&window->router);
    cr_list_release(&window->nodes);
    cr_list_release(&window->rivers);
    cr_list_release(&window->plots);
    cr_list_release(&window->found);
    cr_list_release(&window->way);
}
