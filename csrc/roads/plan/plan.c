#include "roads/plan/plan.h"

#include "core/sets.h"

/* In metres. */
static const double well_radius = 2.5;
static const double taper_length = 16;
static const double shortest_road = 8;

static craton_status index_obstacles(cr_road_plan *plan)
{
    const cr_features *features = &plan->features;
    for (size_t i = 0; i < features->plot_count; i++) {
        const craton_plot *plot = &features->plots[i];
        cr_shape2 box = {cr_vec2_xz(plot->position), cr_vec2_from_yaw((double)plot->yaw),
                         (double)plot->width / 2, (double)plot->depth / 2, 0};
        CR_TRY(cr_occupancy_add(&plan->obstacles, box, plan->error));
    }
    for (size_t i = 0; i < features->village_count; i++) {
        cr_shape2 disc = cr_disc_at(cr_vec2_xz(features->villages[i].position), well_radius);
        CR_TRY(cr_occupancy_add(&plan->obstacles, disc, plan->error));
        disc.radius = (double)features->villages[i].radius;
        CR_TRY(cr_occupancy_add(&plan->villages, disc, plan->error));
    }
    for (size_t i = 0; i < features->site_count; i++) {
        const craton_site *site = &features->sites[i];
        cr_shape2 disc = cr_disc_at(cr_vec2_xz(site->position), (double)site->radius);
        CR_TRY(cr_occupancy_add(&plan->obstacles, disc, plan->error));
    }
    return cr_list_feature_footprints(features, CR_FOOTPRINT_SITE, &plan->sites, plan->error);
}

static craton_status index_rivers(cr_road_plan *plan)
{
    const cr_features *features = &plan->features;
    for (uint32_t i = 0; i < features->river_count; i++) {
        const craton_river *river = &features->rivers[i];
        for (uint32_t k = river->first_point; k < river->first_point + river->point_count; k++) {
            cr_shape2 point = cr_disc_at(cr_vec2_xz(features->river_points[k].position), 0);
            CR_TRY(cr_occupancy_add(&plan->rivers, point, plan->error));
            CR_TRY(cr_list_append(&plan->river_refs, &(cr_node_ref){i, k, 0}, 1, plan->error));
        }
    }
    return CRATON_OK;
}

static craton_status add_member(cr_road_plan *plan, uint8_t bits)
{
    uint32_t member = (uint32_t)plan->parts.count;
    CR_TRY(cr_list_append(&plan->part_bits, &bits, 1, plan->error));
    return cr_list_append(&plan->parts, &member, 1, plan->error);
}

craton_status cr_road_plan_begin(cr_road_plan *plan)
{
    craton_context *context = cr_plan_context(plan);
    plan->lines = CR_LIST(context, cr_road_line);
    plan->nodes = plan->obstacles = plan->villages = plan->rivers = cr_occupancy_begin(context);
    plan->node_refs = plan->river_refs = CR_LIST(context, cr_node_ref);
    plan->parts = plan->road_counts = CR_LIST(context, uint32_t);
    plan->part_bits = CR_LIST(context, uint8_t);
    plan->sites = CR_LIST(context, cr_footprint);
    plan->avoided = CR_LIST(context, cr_vec2);
    for (size_t i = 0; i < cr_slot_member(plan, 0); i++) {
        CR_TRY(add_member(plan, i < plan->features.village_count ? CR_PART_HAS_VILLAGE : 0));
        CR_TRY(cr_list_append(&plan->road_counts, &(uint32_t){0}, 1, plan->error));
    }
    CR_TRY(index_obstacles(plan));
    return index_rivers(plan);
}

void cr_road_plan_release(cr_road_plan *plan)
{
    for (size_t i = 0; i < plan->lines.count; i++)
        cr_list_release(&cr_plan_line(plan, i)->nodes);
    cr_list *lists[] = {&plan->lines,     &plan->node_refs,   &plan->river_refs, &plan->parts,
                        &plan->part_bits, &plan->road_counts, &plan->avoided,    &plan->sites};
    for (size_t i = 0; i < CR_COUNT(lists); i++)
        cr_list_release(lists[i]);
    cr_occupancy_release(&plan->nodes);
    cr_occupancy_release(&plan->obstacles);
    cr_occupancy_release(&plan->villages);
    cr_occupancy_release(&plan->rivers);
}

uint32_t cr_end_member(const cr_road_plan *plan, cr_line_end end)
{
    if (end.kind == CR_END_SITE)
        return cr_site_member(plan, end.place);
    return end.kind == CR_END_VILLAGE ? end.place : CR_NO_INDEX;
}

uint32_t cr_plan_part(const cr_road_plan *plan, uint32_t member)
{
    return cr_set_of(plan->parts.items, member);
}

uint8_t *cr_plan_part_bits(const cr_road_plan *plan, uint32_t member)
{
    return (uint8_t *)plan->part_bits.items + cr_plan_part(plan, member);
}

static void connect(cr_road_plan *plan, uint32_t a, uint32_t b)
{
    uint8_t bits = *cr_plan_part_bits(plan, a) | *cr_plan_part_bits(plan, b);
    cr_sets_join(plan->parts.items, a, b);
    *cr_plan_part_bits(plan, a) = bits;
}

/* A road tapers to the lane at a gate. */
static void set_widths(const cr_road_plan *plan, const cr_road_line *line)
{
    cr_road_node *nodes = line->nodes.items;
    for (size_t i = 0; i < line->nodes.count; i++)
        if (!nodes[i].is_held)
            nodes[i].width = line->source.width;
    for (int end = 0; end < 2; end++) {
        if (line->ends[end].kind != CR_END_VILLAGE)
            continue;
        const craton_settlement *village = &plan->features.villages[line->ends[end].place];
        const craton_gate *gate = &plan->features.gates[village->first_gate];
        cr_vec2 at = cr_line_end_node(line, end)->at;
        for (uint32_t i = 1; i < village->gate_count; i++)
            if (cr_vec2_distance(cr_vec2_xz(gate->position), at) > 0)
                gate++;
        for (size_t n = 0; 2 * n < line->nodes.count; n++) {
            cr_road_node *node = nodes + (end ? line->nodes.count - 1 - n : n);
            double taper = cr_smoothstep(0, taper_length, cr_vec2_distance(node->at, at));
            if (!node->is_held)
                node->width = cr_lerp((double)gate->width, line->source.width, taper);
        }
    }
}

static void count_ends(cr_road_plan *plan, const cr_road_line *line, bool is_laid)
{
    for (int end = 0; end < 2; end++) {
        uint32_t member = cr_end_member(plan, line->ends[end]);
        if (member == CR_NO_INDEX)
            continue;
        uint32_t *count = (uint32_t *)plan->road_counts.items + member;
        *count = is_laid ? *count + 1 : *count - 1;
    }
}

static void connect_line(cr_road_plan *plan, const cr_road_line *line)
{
    uint32_t own = cr_slot_member(plan, line->slot);
    for (int end = 0; end < 2; end++)
        if (cr_end_member(plan, line->ends[end]) != CR_NO_INDEX)
            connect(plan, cr_end_member(plan, line->ends[end]), own);
    cr_node_ref ref;
    for (size_t i = 0; i < line->nodes.count; i++)
        if (cr_plan_find_shared(plan, cr_line_nodes(line)[i].at, line->slot, &ref))
            connect(plan, cr_slot_member(plan, ref.slot), own);
}

void cr_plan_find_parts(cr_road_plan *plan)
{
    for (uint32_t i = 0; i < plan->parts.count; i++) {
        ((uint32_t *)plan->parts.items)[i] = i;
        *cr_plan_part_bits(plan, i) = i < plan->features.village_count ? CR_PART_HAS_VILLAGE : 0;
    }
    for (size_t slot = 0; slot < plan->lines.count; slot++)
        if (cr_plan_line(plan, slot)->nodes.count > 0)
            connect_line(plan, cr_plan_line(plan, slot));
}

craton_status cr_plan_lay(cr_road_plan *plan, cr_road_line *line)
{
    if (line->nodes.count < 3 || cr_polyline_length(cr_line_polyline(line)) < shortest_road)
        return CRATON_OK;
    cr_road_line empty = cr_line_begin(cr_plan_context(plan), line->source);
    if (line->slot == CR_NO_INDEX) {
        line->slot = (uint32_t)plan->lines.count;
        CR_TRY(add_member(plan, 0));
        CR_TRY(cr_list_append(&plan->lines, &empty, 1, plan->error));
    }
    cr_road_line *laid = cr_plan_line(plan, line->slot);
    line->version = laid->version;
    *laid = *line;
    line->nodes = empty.nodes;
    set_widths(plan, laid);
    count_ends(plan, laid, true);
    connect_line(plan, laid);
    for (uint32_t i = 0; i < laid->nodes.count; i++) {
        cr_vec2 at = cr_line_nodes(laid)[i].at;
        cr_node_ref ref = {laid->slot, i, laid->version};
        CR_TRY(cr_list_append(&plan->node_refs, &ref, 1, plan->error));
        CR_TRY(cr_occupancy_add(&plan->nodes, cr_disc_at(at, 0), plan->error));
    }
    return cr_job_advance(plan->job, 0, plan->error);
}

cr_road_line cr_plan_lift(cr_road_plan *plan, size_t slot)
{
    cr_road_line *laid = cr_plan_line(plan, slot);
    cr_road_line line = *laid;
    count_ends(plan, laid, false);
    laid->nodes = CR_LIST(cr_plan_context(plan), cr_road_node);
    laid->version++;
    return line;
}

static bool find_ref(const cr_road_plan *plan, uint32_t index, cr_node_ref *ref)
{
    *ref = ((const cr_node_ref *)plan->node_refs.items)[index];
    return ref->version == cr_plan_line(plan, ref->slot)->version;
}

cr_node_query cr_nodes_near(const cr_road_plan *plan, cr_vec2 at, double reach)
{
    return (cr_node_query){plan, cr_occupancy_query(&plan->nodes, cr_rect_around(at, reach)), at,
                           reach};
}

bool cr_next_node(cr_node_query *query, cr_node_ref *ref)
{
    const cr_shape2 *points = query->plan->nodes.shapes.items;
    for (uint32_t i = 0; cr_spatial_query_next(&query->cells, &i);)
        if (cr_vec2_distance(points[i].center, query->at) <= query->reach &&
            find_ref(query->plan, i, ref))
            return true;
    return false;
}

craton_status cr_plan_list_nodes(const cr_road_plan *plan, cr_rect area, cr_list *refs)
{
    cr_list found = CR_LIST(cr_plan_context(plan), cr_keyed);
    craton_status status = cr_occupancy_list(&plan->nodes, area, &found, plan->error);
    for (size_t i = 0; i < found.count && status == CRATON_OK; i++) {
        cr_node_ref ref;
        if (find_ref(plan, ((const cr_keyed *)found.items)[i].index, &ref))
            status = cr_list_append(refs, &ref, 1, plan->error);
    }
    cr_list_release(&found);
    return status;
}

bool cr_plan_find_shared(const cr_road_plan *plan, cr_vec2 at, uint32_t slot, cr_node_ref *ref)
{
    cr_node_query query = cr_nodes_near(plan, at, 0);
    *ref = (cr_node_ref){.slot = CR_NO_INDEX};
    for (cr_node_ref found; cr_next_node(&query, &found);)
        if (found.slot != slot && found.slot < ref->slot)
            *ref = found;
    return ref->slot != CR_NO_INDEX;
}

const cr_footprint *cr_plan_obstacle_site(const cr_road_plan *plan, uint32_t obstacle)
{
    size_t first = plan->features.plot_count + plan->features.village_count;
    return obstacle < first ? NULL : (const cr_footprint *)plan->sites.items + (obstacle - first);
}

bool cr_plan_has_obstacle(const cr_road_plan *plan, cr_vec2 at, double reach)
{
    const cr_shape2 *shapes = plan->obstacles.shapes.items;
    cr_shape2 disc = cr_disc_at(at, reach);
    cr_spatial_query query = cr_occupancy_query(&plan->obstacles, cr_rect_around(at, reach));
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);) {
        const cr_footprint *site = cr_plan_obstacle_site(plan, i);
        if (cr_shape2_overlap(&disc, &shapes[i]) &&
            (!site || cr_footprint_distance(site, at.x, at.z) < reach))
            return true;
    }
    return false;
}

bool cr_plan_find_river(const cr_road_plan *plan, cr_vec2 at, double reach, cr_vec2 *point,
                        cr_vec2 *flow)
{
    const cr_shape2 *points = plan->rivers.shapes.items;
    cr_spatial_query query = cr_occupancy_query(&plan->rivers, cr_rect_around(at, reach));
    uint32_t nearest = CR_NO_INDEX;
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);) {
        double distance = cr_vec2_distance(points[i].center, at);
        if (distance < reach || (distance == reach && i < nearest)) {
            reach = distance;
            nearest = i;
        }
    }
    if (nearest == CR_NO_INDEX)
        return false;
    cr_node_ref ref = ((const cr_node_ref *)plan->river_refs.items)[nearest];
    const craton_river *river = &plan->features.rivers[ref.slot];
    *point = points[nearest].center;
    *flow = cr_waypoints_tangent(plan->features.river_points + river->first_point,
                                 river->point_count, ref.node - river->first_point);
    return true;
}
