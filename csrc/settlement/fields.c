/* Fields are the blocks of a warped lattice that is aligned with the main street. A block is split
 * across its longer side until its parts fit the ground, so small crofts fill in beside the houses
 * and the shore. Each part that fits and that the style's rule allows gets a crop, a marginal one
 * if it is steep or narrow, and is enclosed wherever no neighbour already has a border. */
#include "settlement/fields.h"

#include "settlement/land_use.h"
#include "settlement/lane_claims.h"

/* The farmland's radius, squared, in square metres. */
#define BASE_AREA 7000.0
#define AREA_PER_HOUSE 750.0

#define WARP_AMPLITUDE 0.2 /* Blocks. */
#define WARP_FREQUENCY 0.9 /* Radians to a block. */
#define CORNER_JITTER 0.17 /* Blocks. */
#define MAX_OVERHANG 3.0   /* Blocks, of any parcel beyond the farmland's radius. */

/* When a parcel is split, in metres and chances. */
static const struct {
    double min_length;   /* A shorter one that does not fit is dropped. */
    double large_side;   /* One with a longer side may be split although it fits: */
    double long_chance;  /* with one such side, */
    double large_chance; /* and with both. */
    double min_share, max_share;
} split = {.min_length = 2.3 * 11.5,
           .large_side = 52,
           .long_chance = 0.25,
           .large_chance = 0.8,
           .min_share = 0.4,
           .max_share = 0.6};

/* What ground can be farmed, in metres. */
static const struct {
    double probe_spacing;
    double dry_margin;
    double above_sea;
    double neighbor_margin;                 /* How much nearer its own village is than any other. */
    double edge_clearance, inner_clearance; /* From claimed ground. */
    double min_crop_width;
} limits = {.probe_spacing = 4.5,
            .dry_margin = 6,
            .above_sea = 1.5,
            .neighbor_margin = 8,
            .edge_clearance = 1.8,
            .inner_clearance = 3.2,
            .min_crop_width = 10};

/* Metres. */
#define HEADLAND 0.55        /* Between a crop and its hedge. */
#define HEDGE_SECTION 3.5    /* A side is enclosed in sections of at most this length. */
#define SHARED_HEDGE_GAP 0.4 /* A section this near an earlier hedge needs none. */
#define MARK_SPACING 5.0
#define CROP_MARK_RADIUS 3.6
#define GREEN_MARK_RADIUS 4.5
#define MAX_ORCHARD_LENGTH 32.0
#define ORCHARD_SPACING 5.5

enum { GATEWAY_SECTION = 1, MIN_SECTIONS_FOR_TREE = 3, MAX_PENDING_PARCELS = 16 };

static const cr_tree_sizes hedge_trees = {.min_scale = 0.8, .max_scale = 1.5, .yaw_per_scale = 40};
static const cr_tree_sizes orchard_trees = {
    .min_scale = 0.5, .max_scale = 0.66, .yaw_per_scale = 90};

typedef struct farmland {
    const cr_village_planner *planner;
    cr_village_layout *village;
    const cr_style_farmland *style;
    const cr_rule_set *where;
    craton_random random;
    double radius;
    int32_t border;
    cr_list neighbors; /* cr_vec2: the centres of the villages that may be nearer to a parcel. */
    cr_list sides;     /* cr_border: every side enclosed so far, in its whole length. */
} farmland;

/* From `from` to `to` of its length, less `inset` of its width on each side. */
static cr_parcel part_of(const cr_parcel *parcel, double from, double to, double inset)
{
    return (cr_parcel){{cr_parcel_point(parcel, from, inset), cr_parcel_point(parcel, to, inset),
                        cr_parcel_point(parcel, to, 1 - inset),
                        cr_parcel_point(parcel, from, 1 - inset)},
                       parcel->crop};
}

static cr_parcel with_rows_lengthwise(cr_parcel parcel)
{
    const cr_vec2 *c = parcel.corners;
    if (cr_parcel_length(&parcel) < cr_parcel_width(&parcel))
        return (cr_parcel){{c[1], c[2], c[3], c[0]}, parcel.crop};
    return parcel;
}

static craton_status add_neighbor(farmland *farm, cr_vec2 center)
{
    double reach = farm->radius + MAX_OVERHANG * farm->style->field_size + limits.neighbor_margin;
    if (cr_vec2_distance(center, farm->village->center) > 2 * reach)
        return CRATON_OK;
    return cr_list_append(&farm->neighbors, &center, 1, farm->planner->error);
}

static craton_status find_neighbors(farmland *farm)
{
    const cr_village_set *set = farm->planner->set;
    for (size_t i = 0; i < set->villages.count; i++)
        if (cr_village_at(set, i) != farm->village)
            CR_TRY(add_neighbor(farm, cr_village_at(set, i)->center));
    for (size_t i = 0; i < set->former_centers.count && !farm->village->is_directed; i++)
        CR_TRY(add_neighbor(farm, ((const cr_vec2 *)set->former_centers.items)[i]));
    return CRATON_OK;
}

static bool is_nearest_village(const farmland *farm, cr_vec2 at)
{
    const cr_vec2 *others = farm->neighbors.items;
    double distance = cr_vec2_distance(at, farm->village->center);
    for (size_t i = 0; i < farm->neighbors.count; i++)
        if (cr_vec2_distance(at, others[i]) < distance + limits.neighbor_margin)
            return false;
    return true;
}

static bool is_available(const farmland *farm, cr_vec2 at, double clearance)
{
    const cr_village_planner *planner = farm->planner;
    if (!cr_planner_is_dry(planner, at, limits.dry_margin) ||
        cr_planner_is_in_wash(planner, at, limits.dry_margin) || !is_nearest_village(farm, at))
        return false;
    if (cr_raster_has_sea(&planner->raster) &&
        cr_planner_height(planner, at) - limits.above_sea < planner->raster.sea_level)
        return false;
    cr_shape2 room = cr_disc_at(at, clearance);
    if (farm->village->is_directed)
        return cr_planner_is_free(planner, farm->village, room);
    return !cr_occupancy_find(&farm->village->taken, room) &&
           !cr_occupancy_find(&planner->set->directed_claims, room);
}

/* Whether all of it can be farmed. If so, `*steepest` is the steepest grade in it. */
static bool fits(const farmland *farm, const cr_parcel *parcel, double *steepest)
{
    int along = (int)(cr_parcel_length(parcel) / limits.probe_spacing) + 1;
    int across = (int)(cr_parcel_width(parcel) / limits.probe_spacing) + 1;
    *steepest = 0;
    for (int j = 0; j <= across; j++) {
        for (int i = 0; i <= along; i++) {
            cr_vec2 at = cr_parcel_point(parcel, (double)i / along, (double)j / across);
            bool is_edge = i == 0 || j == 0 || i == along || j == across;
            if (!is_available(farm, at, is_edge ? limits.edge_clearance : limits.inner_clearance))
                return false;
            double grade = cr_planner_grade(farm->planner, at);
            if (grade > farm->style->max_grade)
                return false;
            *steepest = CR_MAX(*steepest, grade);
        }
    }
    return true;
}

static bool is_enclosed(const farmland *farm, cr_vec2 at)
{
    const cr_border *sides = farm->sides.items;
    for (size_t i = 0; i < farm->sides.count; i++) {
        double reach = fabs(sides[i].to.x - sides[i].from.x) + SHARED_HEDGE_GAP;
        if (fabs(at.x - sides[i].from.x) > 2 * reach)
            continue;
        cr_shape2 line = cr_box_between(sides[i].from, sides[i].to, 0);
        if (cr_vec2_distance(cr_shape2_nearest(&line, at), at) < SHARED_HEDGE_GAP)
            return true;
    }
    return false;
}

static craton_status add_tree(farmland *farm, cr_vec2 at, const cr_tree_sizes *sizes)
{
    return cr_planner_add_fixture(farm->planner, farm->village,
                                  cr_random_tree(at, sizes, &farm->random));
}

/* Hedges the stretches of a side that no neighbour has, leaving a gateway if asked. */
static craton_status enclose(farmland *farm, cr_vec2 from, cr_vec2 to, bool has_gateway)
{
    int sections = (int)(cr_vec2_distance(from, to) / HEDGE_SECTION) + 1;
    int start = 0;
    for (int i = 0; i <= sections; i++) {
        cr_vec2 middle = cr_vec2_lerp(from, to, (i + 0.5) / sections);
        if (i < sections && !(has_gateway && i == GATEWAY_SECTION) && !is_enclosed(farm, middle))
            continue;
        cr_border run = {cr_vec2_lerp(from, to, (double)start / sections),
                         cr_vec2_lerp(from, to, (double)i / sections), farm->border};
        if (i > start)
            CR_TRY(cr_planner_add_border(farm->planner, farm->village, run));
        if (i - start >= MIN_SECTIONS_FOR_TREE &&
            cr_chance(&farm->random, farm->style->borders[farm->border].trees)) {
            cr_vec2 at = cr_vec2_lerp(run.from, run.to, cr_between(&farm->random, 0.1, 0.9));
            CR_TRY(add_tree(farm, at, &hedge_trees));
        }
        start = i + 1;
    }
    cr_border side = {from, to, farm->border};
    return cr_list_append(&farm->sides, &side, 1, farm->planner->error);
}

static craton_status plant_orchard(farmland *farm, const cr_parcel *parcel)
{
    int rows = (int)(cr_parcel_width(parcel) / ORCHARD_SPACING);
    int trees = (int)(cr_parcel_length(parcel) / ORCHARD_SPACING);
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < trees; i++) {
            cr_vec2 at = cr_parcel_point(parcel, (i + 0.5) / trees, (row + 0.5) / rows);
            CR_TRY(add_tree(farm, at, &orchard_trees));
        }
    }
    return CRATON_OK;
}

/* Stratified along the parcel, and away from its hedges. */
static craton_status scatter(farmland *farm, const cr_parcel *parcel, cr_fixture_kind kind,
                             double length_each)
{
    int count = 2 + (int)(cr_parcel_length(parcel) / length_each);
    for (int i = 0; i < count; i++) {
        double along = 0.1 + 0.8 * (i + cr_between(&farm->random, 0.2, 0.8)) / count;
        double across = cr_between(&farm->random, 0.2, 0.8);
        double yaw = cr_between(&farm->random, 0, 2 * CR_PI);
        double scale = cr_between(&farm->random, 0.85, 1.15);
        cr_fixture fixture = {kind, cr_parcel_point(parcel, along, across), yaw, scale};
        CR_TRY(cr_planner_add_fixture(farm->planner, farm->village, fixture));
    }
    return CRATON_OK;
}

static bool is_pasture(const farmland *farm, const cr_parcel *parcel)
{
    return farm->style->crops[parcel->crop].type == CR_CROP_PASTURE;
}

static craton_status add_fixtures(farmland *farm, const cr_parcel *parcel)
{
    const cr_crop *crop = &farm->style->crops[parcel->crop];
    if (is_pasture(farm, parcel) && cr_parcel_length(parcel) < MAX_ORCHARD_LENGTH &&
        cr_chance(&farm->random, crop->orchard))
        return plant_orchard(farm, parcel);
    if (crop->scatter == CR_SCATTER_NOTHING)
        return CRATON_OK;
    cr_fixture_kind kind =
        crop->scatter == CR_SCATTER_SHEEP ? CR_FIXTURE_SHEEP : CR_FIXTURE_HAYSTACK;
    return scatter(farm, parcel, kind, crop->scatter_spacing);
}

static void mark_land_use(const farmland *farm, const cr_parcel *parcel)
{
    int along = (int)(cr_parcel_length(parcel) / MARK_SPACING) + 1;
    int across = (int)(cr_parcel_width(parcel) / MARK_SPACING) + 1;
    for (int j = 0; j <= across; j++) {
        for (int i = 0; i <= along; i++) {
            cr_shape2 point =
                cr_disc_at(cr_parcel_point(parcel, (double)i / along, (double)j / across), 0);
            bool is_edge = i == 0 || j == 0 || i == along || j == across;
            if (is_edge || is_pasture(farm, parcel))
                cr_mark_land_use(farm->planner, point, GREEN_MARK_RADIUS, CRATON_LAND_USE_GREEN);
            else
                cr_mark_land_use(farm->planner, point, CROP_MARK_RADIUS, CRATON_LAND_USE_FIELD);
        }
    }
}

static craton_status add_field(farmland *farm, cr_parcel parcel, double grade)
{
    cr_choices rotation = farm->style->rotation;
    parcel.crop = rotation.indices[craton_random_below(&farm->random, rotation.count)];
    if (grade > farm->style->max_crop_grade || cr_parcel_width(&parcel) < limits.min_crop_width)
        parcel.crop = farm->style->marginal_crop;
    for (int i = 0; i < 4; i++)
        CR_TRY(enclose(farm, parcel.corners[i], parcel.corners[(i + 1) % 4], i == 0));
    mark_land_use(farm, &parcel);
    CR_TRY(add_fixtures(farm, &parcel));
    if (is_pasture(farm, &parcel))
        return CRATON_OK;
    double end = HEADLAND / cr_parcel_length(&parcel);
    cr_parcel sown = part_of(&parcel, end, 1 - end, HEADLAND / cr_parcel_width(&parcel));
    return cr_list_append(&farm->village->parcels, &sown, 1, farm->planner->error);
}

static bool is_split_for_size(farmland *farm, const cr_parcel *parcel)
{
    double chance =
        cr_parcel_width(parcel) > split.large_side ? split.large_chance : split.long_chance;
    return cr_parcel_length(parcel) > split.large_side && cr_chance(&farm->random, chance);
}

/* By the rule's mean over its corners and its middle. */
static craton_status ask_rule(const farmland *farm, const cr_parcel *parcel, bool *is_allowed)
{
    enum { PROBES = 5 };
    cr_vec2 points[PROBES];
    float values[PROBES];
    for (int i = 0; i < PROBES; i++)
        points[i] = cr_raster_to_world(
            &farm->planner->raster, i < 4 ? parcel->corners[i] : cr_parcel_point(parcel, 0.5, 0.5));
    CR_TRY(cr_rule_set_at(farm->where, 0, points, PROBES, values, farm->planner->error));
    double sum = 0;
    for (int i = 0; i < PROBES; i++)
        sum += (double)values[i];
    *is_allowed = 2 * sum >= (double)PROBES;
    return CRATON_OK;
}

static craton_status subdivide(farmland *farm, cr_parcel block)
{
    cr_parcel pending[MAX_PENDING_PARCELS] = {block};
    for (size_t count = 1; count > 0;) {
        cr_parcel parcel = with_rows_lengthwise(pending[--count]);
        double distance =
            cr_vec2_distance(cr_parcel_point(&parcel, 0.5, 0.5), farm->village->center);
        double length = cr_parcel_length(&parcel);
        if (distance > farm->radius + 0.5 * length)
            continue;
        double grade = 0;
        bool is_field = !is_split_for_size(farm, &parcel) && fits(farm, &parcel, &grade);
        if (is_field && farm->where)
            CR_TRY(ask_rule(farm, &parcel, &is_field));
        if (is_field) {
            if (distance < farm->radius)
                CR_TRY(add_field(farm, parcel, grade));
        } else if (length > split.min_length && count + 2 <= CR_COUNT(pending)) {
            double cut = cr_between(&farm->random, split.min_share, split.max_share);
            pending[count++] = part_of(&parcel, 0, cut, 0);
            pending[count++] = part_of(&parcel, cut, 1, 0);
        }
    }
    return CRATON_OK;
}

/* The lattice is the village's own, so its corners are keyed by their place in that. */
static cr_vec2 lattice_corner(const cr_village_layout *village, int column, int row)
{
    cr_shape2 frame = {.center = village->center,
                       .facing = cr_vec2_direction(cr_lane_end(&village->lanes[1]),
                                                   cr_lane_end(&village->lanes[0]))};
    craton_random random = cr_stream(cr_seed_at(village->seed, (uint64_t)(int64_t)column),
                                     "corners", (uint64_t)(int64_t)row);
    double x = column + WARP_AMPLITUDE * craton_sin(WARP_FREQUENCY * row);
    double z = row + WARP_AMPLITUDE * craton_sin(WARP_FREQUENCY * column);
    x += cr_jitter(&random, CORNER_JITTER);
    z += cr_jitter(&random, CORNER_JITTER);
    double size = village->style->farmland->field_size;
    return cr_shape2_point(&frame, size * x, size * z);
}

static cr_parcel lattice_block(const cr_village_layout *village, int column, int row)
{
    return (cr_parcel){.corners = {lattice_corner(village, column, row),
                                   lattice_corner(village, column, row + 1),
                                   lattice_corner(village, column + 1, row + 1),
                                   lattice_corner(village, column + 1, row)}};
}

/* Leaves a way through the fields for a road from each end of the main street. */
static craton_status claim_road_corridors(const farmland *farm)
{
    for (size_t i = 0; i < CR_MAIN_STREET_ARMS; i++) {
        const cr_village_lane *arm = &farm->village->lanes[i];
        cr_vec2 gate = cr_lane_end(arm);
        cr_vec2 beyond = cr_vec2_step(gate, cr_lane_end_direction(arm), farm->radius);
        cr_shape2 corridor = cr_box_between(gate, beyond, CR_ROAD_CORRIDOR_WIDTH);
        CR_TRY(cr_planner_claim(farm->planner, farm->village, corridor));
    }
    return CRATON_OK;
}

double cr_farmland_radius(double area, uint32_t houses)
{
    return sqrt(area * (BASE_AREA + AREA_PER_HOUSE * houses));
}

craton_status cr_lay_out_fields(const cr_village_planner *planner, cr_village_layout *village,
                                const cr_rule_set *where, double area)
{
    const cr_style_farmland *style = village->style->farmland;
    area *= style->area;
    farmland farm = {.planner = planner,
                     .village = village,
                     .style = style,
                     .where = where,
                     .random = cr_stream(village->seed, "fields", 0),
                     .radius = cr_farmland_radius(area, village->houses),
                     .neighbors = CR_LIST(planner->context, cr_vec2),
                     .sides = CR_LIST(planner->context, cr_border)};
    if (farm.radius == 0)
        return CRATON_OK;
    farm.border = cr_draw_choice(style->field_borders, &farm.random);
    int blocks = (int)(farm.radius / style->field_size) + 2;
    craton_status status = claim_road_corridors(&farm);
    if (status == CRATON_OK)
        status = find_neighbors(&farm);
    for (int row = -blocks; row < blocks; row++)
        for (int column = -blocks; column < blocks && status == CRATON_OK; column++)
            status = subdivide(&farm, lattice_block(village, column, row));
    cr_list_release(&farm.sides);
    cr_list_release(&farm.neighbors);
    return status;
}
