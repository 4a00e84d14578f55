#include "roads/plan/held.h"

#include "core/sets.h"
#include "roads/deck.h"
#include "roads/ground_limits.h"
#include "roads/plan/mending.h"
#include "roads/plan/obstacles.h"

/* In metres. */
static const double slight_change = 1;   /* Of the ground, which new earthworks make up for. */
static const double least_headroom = 1;  /* From water up to a deck. */
static const double farthest_gate = 120; /* From the old one, for the road to be led on to it. */
static const double bypass_reach = 500;  /* Of a road whose village is gone, to its neighbours. */
static const double least_overlap = 100; /* With a draft, for a road to yield to it. */
static const double longest_lapse = 60;  /* Within that. */

/* Mending may add so many metres to a road, and a share of its length. */
static const struct {
    double metres, share;
} longest_detour = {300, 0.25};

/* Whether water, a field or a building has come to the samples round a road. */
static bool is_newly_taken(const cr_road_plan *plan, const cr_raster *before,
                           const cr_road_node *node, bool is_on_deck)
{
    const cr_raster *now = &plan->raster;
    cr_samples_box box = cr_samples_near(now->heightmap, node->at.x, node->at.z, node->width / 2);
    for (size_t row = box.top; row <= box.bottom; row++) {
        for (size_t column = box.left; column <= box.right; column++) {
            size_t i = row * now->heightmap->width + column;
            uint8_t use = now->land_use ? now->land_use[i] : 0;
            if (is_on_deck ? cr_is_submerged(now, i) && !cr_is_submerged(before, i)
                           : cr_road_is_wet(now, i) && !cr_road_is_wet(before, i))
                return true;
            if (use >= CRATON_LAND_USE_FIELD && (!before->land_use || before->land_use[i] != use))
                return true;
        }
    }
    return false;
}

static bool is_on_site(const cr_road_plan *plan, const cr_road_node *node)
{
    cr_spatial_query query =
        cr_occupancy_query(&plan->obstacles, cr_rect_around(node->at, node->width));
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);) {
        const cr_footprint *site = cr_plan_obstacle_site(plan, i);
        if (site && cr_footprint_distance(site, node->at.x, node->at.z) < node->width / 2 + 1)
            return true;
    }
    return false;
}

/* Whether a bridge still has its river, and is over it. */
static bool is_bridge_sound(const cr_road_plan *plan, const cr_raster *before,
                            const cr_road_node *deck, size_t count)
{
    const cr_raster *now = &plan->raster;
    cr_vec2 middle = cr_vec2_lerp(deck[0].at, deck[count - 1].at, 0.5);
    size_t under = cr_sample_at(now->heightmap, middle.x, middle.z);
    cr_vec2 point;
    cr_vec2 flow;
    double reach = cr_vec2_distance(deck[0].at, middle) + cr_longer_spacing(now->heightmap);
    if (!now->water_level || !before->water_level ||
        !cr_plan_find_river(plan, middle, reach, &point, &flow))
        return false;
    if (now->water_level[under] > before->water_level[under] &&
        (double)now->water_level[under] > deck[count / 2].height - least_headroom)
        return false;
    for (size_t i = 0; i < count; i++)
        if (deck[i].is_bad)
            return false;
    return true;
}

static void mark_disturbed(const cr_road_plan *plan, const cr_raster *before, cr_road_line *line)
{
    cr_road_node *nodes = line->nodes.items;
    for (size_t i = 0; i < line->nodes.count; i++) {
        cr_road_node *node = &nodes[i];
        bool is_in_air = i > 0 && node->starts_deck && node[-1].starts_deck;
        double change =
            cr_plan_ground_at(plan, node->at) - cr_raster_height_at(before, node->at.x, node->at.z);
        node->is_blocked =
            is_newly_taken(plan, before, node, is_in_air) || is_on_site(plan, node) ||
            (!is_in_air &&
             cr_road_meets_kept_slope(&plan->raster, node->at, 0, line->source.max_grade));
        node->is_bad = node->is_blocked || (is_in_air ? change : fabs(change)) > slight_change;
    }
    for (size_t i = 0; i < line->nodes.count; i++) {
        size_t first = i;
        while (nodes[i].starts_deck)
            i++;
        if (i > first && !is_bridge_sound(plan, before, nodes + first, i - first + 1))
            for (size_t k = first; k <= i; k++)
                nodes[k].is_bad = true;
    }
}

static void find_end(const cr_road_plan *plan, const cr_held_network *held, uint32_t old,
                     cr_road_line *line, int end)
{
    cr_road_node *node = cr_line_end_node(line, end);
    cr_line_end *own = &line->ends[end];
    cr_node_ref parent;
    if (old == CRATON_JUNCTION) {
        *own = cr_plan_find_shared(plan, node->at, CR_NO_INDEX, &parent)
                   ? CR_JUNCTION_END
                   : (cr_line_end){.kind = CR_END_LOOSE, .reach = DBL_MAX};
        return;
    }
    *own = (cr_line_end){.kind = CR_END_VILLAGE, .place = held->villages[old]};
    double gap = own->place == CR_NO_INDEX ? DBL_MAX : cr_gap_to_place(plan, *own, node->at);
    if (gap > farthest_gate)
        *own = (cr_line_end){.kind = CR_END_LOOSE, .reach = bypass_reach};
    else if (gap > 0)
        node->is_bad = true;
}

static craton_status read_line(const cr_road_plan *plan, const cr_held_network *held,
                               uint32_t index, cr_road_line *line)
{
    cr_features own = cr_one_road(&held->features, index);
    const craton_waypoint *points = own.road_points + own.roads->first_point;
    cr_road_node *nodes = cr_list_grow(&line->nodes, own.roads->point_count, plan->error);
    if (!nodes)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < line->nodes.count; i++)
        nodes[i] = (cr_road_node){cr_vec2_xz(points[i].position), (double)points[i].position[1],
                                  (double)points[i].width, .is_built = true, .is_held = true};
    line->source.bridge_id_count = own.bridge_count;
    if (own.bridge_count > 0)
        line->source.bridge_ids = held->bridge_ids + (own.bridges - held->features.bridges);
    for (size_t i = 0; i < own.bridge_count; i++) {
        cr_road_node *deck = nodes + (own.bridges[i].first_point - own.roads->first_point);
        for (size_t k = 0; k + 1 < own.bridges[i].point_count; k++) {
            deck[k].starts_deck = true;
            deck[k].bridge = line->source.bridge_ids[i];
        }
    }
    mark_disturbed(plan, &held->raster, line);
    find_end(plan, held, own.roads->start, line, 0);
    find_end(plan, held, own.roads->end, line, 1);
    return CRATON_OK;
}

/* The first long run of nodes beside a draft, from `*first` up to `*after`. Short breaks, where the
 * two bend differently, count as part of it. */
static bool find_overlap(const cr_road_plan *plan, const cr_drawn_roads *drawn,
                         const cr_road_line *line, size_t *first, size_t *after)
{
    cr_polyline nodes = cr_line_polyline(line);
    size_t longest_break = cr_plan_nodes_in(plan, longest_lapse);
    size_t enough = CR_MIN(cr_plan_nodes_in(plan, least_overlap), nodes.count * 2 / 3 + 1);
    size_t beside = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        if (beside > 0 && i - *after >= longest_break) {
            if (beside >= enough)
                break;
            beside = 0;
        }
        if (cr_is_beside_draft(drawn, cr_polyline_point(nodes, i), cr_polyline_tangent(nodes, i))) {
            *first = beside++ == 0 ? i : *first;
            *after = i + 1;
        }
    }
    /* A stub that is left at either end would lead only to the draft. */
    *first = *first < longest_break ? 0 : *first;
    *after = *after + longest_break > nodes.count ? nodes.count : *after;
    return beside >= enough;
}

/* One that has no way, or only a far longer one, is dropped. If its villages are then cut off from
 * each other, they get a new link by the best way. */
static craton_status mend_and_lay(cr_road_plan *plan, cr_road_line *line)
{
    double before = cr_polyline_length(cr_line_polyline(line));
    bool is_found;
    cr_mark_collisions(plan, line);
    CR_TRY(cr_mend_whole(plan, line, &is_found));
    double added = cr_polyline_length(cr_line_polyline(line)) - before;
    return is_found && added < longest_detour.metres + longest_detour.share * before
               ? cr_plan_lay(plan, line)
               : CRATON_OK;
}

static craton_status lay_line(cr_road_plan *plan, const cr_drawn_roads *drawn, cr_road_line *line)
{
    const cr_line_end loose = {.kind = CR_END_LOOSE, .reach = bypass_reach};
    if (cr_is_job_taken(drawn, line->ends, cr_polyline_length(cr_line_polyline(line))))
        return CRATON_OK;
    for (size_t first = 0, after = 0; find_overlap(plan, drawn, line, &first, &after);) {
        size_t kept = line->nodes.count - after;
        cr_road_line head;
        craton_status status = cr_line_split(line, first, loose, &head, plan->error);
        if (status == CRATON_OK)
            status = mend_and_lay(plan, &head);
        cr_list_release(&head.nodes);
        CR_TRY(status);
        cr_line_trim(line, 0, line->nodes.count - CR_MIN(kept, line->nodes.count));
    }
    return mend_and_lay(plan, line);
}

craton_status cr_lay_held_roads(cr_road_plan *plan, const cr_held_network *held,
                                const cr_drawn_roads *drawn)
{
    for (uint32_t i = 0; i < held->features.road_count; i++) {
        if (held->is_removed[i])
            continue;
        cr_road_source source = {
            held->infos[i].id, plan->params.width, plan->params.max_grade, i, CR_NO_INDEX, NULL, 0};
        cr_road_line line = cr_line_begin(cr_plan_context(plan), source);
        craton_status status = read_line(plan, held, i, &line);
        if (status == CRATON_OK)
            status = lay_line(plan, drawn, &line);
        cr_list_release(&line.nodes);
        CR_TRY(status);
    }
    return CRATON_OK;
}

/* The earlier road that has a waypoint at one of this one's. */
static uint32_t find_parent(const cr_features *roads, uint32_t road, uint32_t waypoint)
{
    cr_vec2 at = cr_vec2_xz(roads->road_points[waypoint].position);
    for (uint32_t i = 0; i < road; i++) {
        const craton_waypoint *points = roads->road_points + roads->roads[i].first_point;
        for (uint32_t k = 0; k < roads->roads[i].point_count; k++)
            if (cr_vec2_distance(cr_vec2_xz(points[k].position), at) == 0)
                return i;
    }
    return road;
}

craton_status cr_group_held_villages(const cr_road_plan *plan, const cr_held_network *held,
                                     uint32_t *groups)
{
    const cr_features *old = &held->features;
    uint32_t villages = (uint32_t)old->village_count;
    size_t count = villages + old->road_count;
    uint32_t *sets = cr_allocate(cr_plan_context(plan), 2 * count, sizeof *sets, plan->error);
    if (!sets)
        return CRATON_ERROR_MEMORY;
    uint32_t *firsts = sets + count;
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = i;
        firsts[i] = CR_NO_INDEX;
    }
    for (uint32_t i = 0; i < 2 * old->road_count; i++) {
        const craton_road *road = &old->roads[i / 2];
        uint32_t met = i % 2 ? road->end : road->start;
        uint32_t waypoint = road->first_point + (i % 2 ? road->point_count - 1 : 0);
        if (met == CRATON_JUNCTION)
            met = villages + find_parent(old, i / 2, waypoint);
        if (!held->is_removed[i / 2] && (met < villages || !held->is_removed[met - villages]))
            cr_sets_join(sets, villages + i / 2, met);
    }
    memset(groups, 0xff, plan->features.village_count * sizeof *groups);
    for (uint32_t i = 0; i < villages; i++) {
        uint32_t *first = &firsts[cr_set_of(sets, i)];
        *first = *first == CR_NO_INDEX ? held->villages[i] : *first;
        if (held->villages[i] != CR_NO_INDEX)
            groups[held->villages[i]] = *first;
    }
    cr_free(sets);
    return CRATON_OK;
}
