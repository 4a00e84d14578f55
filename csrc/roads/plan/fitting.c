#include "roads/plan/fitting.h"

#include "roads/ground_limits.h"
#include "roads/plan/crossings.h"
#include "roads/plan/obstacles.h"
#include "roads/plan/sidestep.h"

/* In metres. */
static const double max_depth = 12;   /* Of a cut or a fill, beyond which another way is sought. */
static const double slight_depth = 2; /* That way starts where it is less than this. */
static const double end_depth = 2;
static const double kept_depth = 0.1;     /* On ground that a guide keeps, which cannot be moved. */
static const double longest_overlap = 18; /* Of an end with what it joins. */
static const double range_tolerance = 0.3;

static const double sharpest_turn = 0.82; /* Its cosine, from one node to the next. */

static void keep_within(cr_height_range *range, double height, double depth)
{
    range->least = CR_MAX(range->least, height - depth);
    range->most = CR_MIN(range->most, height + depth);
}

/* An end may touch what it joins, and has its height. */
static void fit_end(const cr_road_plan *plan, cr_road_line *line, int end, cr_height_range *ranges)
{
    cr_end_kind kind = line->ends[end].kind;
    size_t last = line->nodes.count - 1;
    size_t most = CR_MIN(cr_plan_nodes_in(plan, longest_overlap), last / 2);
    for (size_t n = 0; n < most; n++) {
        cr_road_node *node = cr_line_nodes(line) + (end ? last - n : n);
        bool is_by_site = kind == CR_END_SITE &&
                          cr_gap_to_place(plan, line->ends[end], node->at) < line->source.width;
        if (!is_by_site && !cr_is_by_road(plan, node->at, line->source.width))
            break;
        node->is_crossing = true;
    }
    cr_vec2 at = cr_line_end_node(line, end)->at;
    cr_node_ref met;
    double height = cr_plan_find_shared(plan, at, CR_NO_INDEX, &met)
                        ? cr_plan_node(plan, met)->height
                        : cr_plan_ground_at(plan, at);
    keep_within(&ranges[end ? last : 0], height, 0);
}

static bool is_by_own_site(const cr_road_line *line, size_t index)
{
    return cr_line_nodes(line)[index].is_crossing &&
           line->ends[2 * index >= line->nodes.count].kind == CR_END_SITE;
}

static void mark_blocked(const cr_road_plan *plan, cr_road_line *line)
{
    cr_road_node *nodes = line->nodes.items;
    size_t last = line->nodes.count - 1;
    for (size_t i = 0; i <= last; i++) {
        bool is_by_deck = cr_line_is_on_deck(line, i - (i > 0)) || cr_line_is_on_deck(line, i) ||
                          cr_line_is_on_deck(line, i + (i < last));
        nodes[i].is_blocked =
            (!is_by_own_site(line, i) &&
             cr_is_by_building(plan, nodes[i].at, line->source.width)) ||
            (!cr_line_is_on_deck(line, i) &&
             (cr_is_by_water(plan, nodes[i].at, is_by_deck ? 0 : line->source.width) ||
              cr_road_meets_kept_slope(&plan->raster, nodes[i].at, 0, line->source.max_grade)));
    }
    cr_mark_collisions(plan, line);
}

static void limit_to_ground(const cr_road_plan *plan, const cr_road_line *line,
                            cr_height_range *ranges)
{
    for (size_t i = 0; i < line->nodes.count; i++) {
        const cr_road_node *node = cr_line_nodes(line) + i;
        if (node->is_blocked || cr_line_is_on_deck(line, i))
            continue;
        double ground = cr_plan_ground_at(plan, node->at);
        size_t sample = cr_sample_at(plan->raster.heightmap, node->at.x, node->at.z);
        if (cr_is_fixed(&plan->raster, sample, CRATON_GROUND_KEPT_LEVEL))
            keep_within(&ranges[i], ground, kept_depth);
        else if ((i == 0 || i + 1 == line->nodes.count) && line->ends[i > 0].kind == CR_END_FREE)
            keep_within(&ranges[i], ground, end_depth);
        double dry = cr_road_min_height(&plan->raster, node->at);
        ranges[i].least = CR_MAX(ranges[i].least, CR_MIN(dry, ranges[i].most));
    }
}

static craton_status set_heights(const cr_road_plan *plan, const cr_road_line *line,
                                 const cr_height_range *ranges)
{
    cr_road_node *nodes = line->nodes.items;
    cr_route route = {.stations = CR_LIST(cr_plan_context(plan), cr_route_station)};
    cr_route_station *stations = cr_list_grow(&route.stations, line->nodes.count, plan->error);
    if (!stations)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < line->nodes.count; i++) {
        stations[i] = cr_free_station(nodes[i].at);
        stations[i].starts_deck = nodes[i].starts_deck;
        stations[i].is_crossing = nodes[i].is_crossing && ranges[i].least == ranges[i].most;
    }
    cr_route_fit_profile(&route, &plan->raster, CR_DESIGN_GRADE * line->source.max_grade, ranges);
    for (size_t i = 0; i < line->nodes.count; i++)
        nodes[i].height = stations[i].height;
    cr_list_release(&route.stations);
    return CRATON_OK;
}

/* A deck needs no fill between its abutments. */
static double depth_at(const cr_road_plan *plan, const cr_road_line *line, size_t index)
{
    const cr_road_node *node = cr_line_nodes(line) + index;
    double fill = node->height - cr_plan_ground_at(plan, node->at);
    return fill > 0 && index > 0 && node->starts_deck && node[-1].starts_deck ? 0 : fabs(fill);
}

static bool is_too_sharp(const cr_road_node *node)
{
    return cr_vec2_dot(cr_vec2_direction(node[-1].at, node->at),
                       cr_vec2_direction(node->at, node[1].at)) < sharpest_turn;
}

/* A bad run takes in the deep earthworks beside it, and any deck or crossing whole. */
static void spread_bad(const cr_road_plan *plan, cr_road_line *line)
{
    cr_road_node *nodes = line->nodes.items;
    size_t count = line->nodes.count;
    for (size_t n = 1; n < 2 * count - 1; n++) {
        size_t to = n < count ? n : 2 * count - 2 - n;
        size_t from = n < count ? to - 1 : to + 1;
        nodes[to].is_bad |= nodes[from].is_bad &&
                            (cr_line_is_rigid(line, to) || depth_at(plan, line, to) > slight_depth);
    }
    for (size_t i = count; i-- > 0;) {
        if (nodes[i].is_bad && cr_line_is_rigid(line, i)) {
            nodes[i].is_blocked = true;
            nodes[i].starts_deck = nodes[i].is_crossing = false;
        }
    }
}

static craton_status fit(const cr_road_plan *plan, cr_road_line *line, cr_height_range *ranges)
{
    cr_road_node *nodes = line->nodes.items;
    size_t count = line->nodes.count;
    for (size_t i = 0; i < count; i++)
        ranges[i] = (cr_height_range){-DBL_MAX, DBL_MAX};
    CR_TRY(cr_sidestep_line(plan, line));
    cr_bridge_line(plan, line, ranges);
    cr_cross_laid_roads(plan, line, ranges);
    for (int end = 0; end < 2; end++)
        if (line->ends[end].kind != CR_END_FREE)
            fit_end(plan, line, end, ranges);
    mark_blocked(plan, line);
    limit_to_ground(plan, line, ranges);
    CR_TRY(set_heights(plan, line, ranges));
    for (size_t i = 0; i < count; i++)
        nodes[i].is_bad = nodes[i].is_blocked || depth_at(plan, line, i) > max_depth ||
                          nodes[i].height < ranges[i].least - range_tolerance ||
                          (i > 0 && i + 1 < count && is_too_sharp(&nodes[i]));
    spread_bad(plan, line);
    return CRATON_OK;
}

craton_status cr_fit_line(const cr_road_plan *plan, cr_road_line *line)
{
    if (line->nodes.count < 2)
        return CRATON_OK;
    cr_height_range *ranges =
        cr_allocate(cr_plan_context(plan), line->nodes.count, sizeof *ranges, plan->error);
    craton_status status = ranges ? fit(plan, line, ranges) : CRATON_ERROR_MEMORY;
    cr_free(ranges);
    return status;
}
