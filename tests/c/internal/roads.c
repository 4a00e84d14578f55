/* One road is routed, dug and graded on a hand-made raster, with no world. It is the same road
 * wherever the raster lies. */
#include "../check.h"

#include "mesh/mesh.h"
#include "roads/bridge_placement.h"
#include "roads/earthworks.h"
#include "roads/fine_grading.h"
#include "roads/router.h"
#include "roads/snap.h"
#include "roads/surface_mesh.h"

enum { COLUMNS = 129, ROWS = 97, SAMPLES = COLUMNS * ROWS, RIVER_POINTS = ROWS };

static const double spacing = 5;
static const double river_width = 9;
static const cr_vec2 ends[2] = {{-270.5, -140.25}, {262.75, 151}};
static const cr_vec2 far_origin = {1e9, -1e9};
static const cr_road_params params = {
    .seed = 7, .width = 4.5, .max_grade = 0.08, .grid_step = 10, .waypoint_spacing = 2.5};

/* Hills on both sides of a river that runs from edge to edge, between the two ends. */
static struct {
    float heights[SAMPLES], water_level[SAMPLES], water_distance[SAMPLES];
    uint8_t water[SAMPLES];
    craton_waypoint river_points[RIVER_POINTS];
    craton_river river;
} land = {.river = {.point_count = RIVER_POINTS, .into = -1, .out_of = -1}};

static double river_x(double z)
{
    return 15 * craton_sin(z / 70);
}

static double river_level(double z)
{
    return 10 - 0.004 * z;
}

static double hills_at(double x, double z)
{
    return 14 + 8 * craton_sin(x / 47) * craton_cos(z / 61) + 2 * craton_sin(x / 11 + z / 17) +
           0.8 * craton_sin(x / 3) * craton_sin(z / 4);
}

static void make_land(void)
{
    for (size_t row = 0; row < ROWS; row++) {
        double z = ((double)row - 0.5 * (ROWS - 1)) * spacing;
        double level = river_level(z);
        land.river_points[row] =
            (craton_waypoint){{(float)river_x(z), (float)level, (float)z}, (float)river_width};
        for (size_t column = 0; column < COLUMNS; column++) {
            size_t i = row * COLUMNS + column;
            double x = ((double)column - 0.5 * (COLUMNS - 1)) * spacing;
            double out = fabs(x - river_x(z)) - river_width / 2;
            double dry = level + 0.5 + cr_smoothstep(0, 150, out) * hills_at(x, z);
            land.heights[i] = (float)(out > 0 ? dry : level - 1);
            land.water[i] = out > 0 ? CRATON_WATER_NONE : CRATON_WATER_RIVER;
            land.water_level[i] = (float)level;
            land.water_distance[i] = (float)CR_MAX(out, 0);
        }
    }
}

static craton_status make_raster(craton_context *context, cr_vec2 origin, cr_raster *raster)
{
    *raster = (cr_raster){.origin = origin,
                          .sea_level = CRATON_AUTO,
                          .water = land.water,
                          .water_level = land.water_level,
                          .water_distance = land.water_distance};
    return craton_heightmap_create(context, land.heights, COLUMNS, ROWS, spacing, spacing,
                                   &raster->heightmap, &last_error);
}

static cr_road_end end_at(const cr_raster *raster, uint32_t which)
{
    return (cr_road_end){.at = cr_raster_to_world(raster, ends[which]), .id = which};
}

static craton_status route(const cr_raster *raster, bool has_river, cr_road_end end,
                           cr_road_set *set)
{
    cr_features features = {
        .rivers = &land.river, .river_count = has_river, .river_points = land.river_points};
    cr_road_site site = {.raster = raster, .features = &features};
    cr_job job = cr_job_begin(cr_raster_context(raster), "routing", 1);
    return cr_route_road(&site, &params, end_at(raster, 0), end, &job, set, &last_error);
}

typedef struct built_road {
    cr_raster natural;
    cr_raster raster; /* With the road in it. */
    cr_road_set set;
    uint8_t mask[SAMPLES];
} built_road;

static void build(craton_context *context, cr_vec2 origin, built_road *road)
{
    CHECK_OK(make_raster(context, origin, &road->natural));
    road->set = cr_road_set_begin(context);
    CHECK_OK(route(&road->natural, true, end_at(&road->natural, 1), &road->set));
    CHECK(road->set.roads.count == 1);

    cr_features roads = cr_road_set_features(&road->set);
    cr_job job = cr_job_begin(context, "building", 1);
    cr_road_ground ground = {.natural = road->natural};
    CHECK_OK(craton_heightmap_copy(road->natural.heightmap, &ground.built, &last_error));
    CHECK_OK(cr_roads_cut_and_fill(&ground, &roads, &params, road->mask, &job, &last_error));

    craton_heightmap *rough = ground.built;
    cr_steep_spots spots = {.places = CR_LIST(context, cr_vec2)};
    CHECK_OK(craton_heightmap_copy(rough, &ground.built, &last_error));
    CHECK_OK(
        cr_roads_fine_grade(&ground, rough, &roads, params.max_grade, &job, &spots, &last_error));
    CHECK(spots.steepest == 0 && spots.places.count == 0);
    cr_list_release(&spots.places);
    craton_heightmap_release(rough);

    road->raster = road->natural;
    road->raster.heightmap = ground.built;
    cr_roads_snap_to_ground(&road->raster, params.max_grade, road->set.points.items,
                            road->set.points.count, road->set.bridges.items,
                            road->set.bridges.count);
}

static void release(built_road *road)
{
    craton_heightmap_release(road->natural.heightmap);
    craton_heightmap_release(road->raster.heightmap);
    cr_road_set_release(&road->set);
}

static void check_reaches_both_ends(const built_road *road)
{
    const craton_road *made = road->set.roads.items;
    CHECK(made->start == 0 && made->end == 1 && made->point_count == road->set.points.count);
    CHECK(cr_vec2_distance(cr_road_set_position(&road->set, 0), ends[0]) == 0);
    CHECK(cr_vec2_distance(cr_road_set_position(&road->set, made->point_count - 1), ends[1]) == 0);
    for (size_t i = 1; i < made->point_count; i++)
        CHECK(cr_vec2_distance(cr_road_set_position(&road->set, i - 1),
                               cr_road_set_position(&road->set, i)) <
              1.5 * params.waypoint_spacing);
}

static bool is_on_bridge(const built_road *road, size_t segment)
{
    const craton_bridge *bridge = road->set.bridges.items;
    return segment >= bridge->first_point &&
           segment + 1 < bridge->first_point + bridge->point_count;
}

static void check_bridges_the_river(const built_road *road)
{
    CHECK(road->set.bridges.count == 1);
    const craton_bridge *bridge = road->set.bridges.items;
    cr_vec2 start = cr_vec2_xz(bridge->start);
    cr_vec2 end = cr_vec2_xz(bridge->end);
    CHECK(start.x < river_x(start.z) - river_width / 2 && end.x > river_x(end.z) + river_width / 2);

    const craton_waypoint *points = road->set.points.items;
    for (size_t i = 0; i + 1 < road->set.points.count; i++) {
        cr_point at = cr_point_load(points[i].position);
        cr_point next = cr_point_load(points[i + 1].position);
        if (is_on_bridge(road, i)) {
            CHECK(at.y > river_level(at.z) + 1);
            CHECK(fabs(next.y - at.y) <= params.max_grade * cr_norm(next.x - at.x, next.z - at.z));
        } else {
            CHECK(fabs(at.x - river_x(at.z)) > river_width / 2);
        }
    }
}

static double distance_to_road(const built_road *road, cr_vec2 at)
{
    double nearest = DBL_MAX;
    for (size_t i = 0; i < road->set.points.count; i++)
        nearest = fmin(nearest, cr_vec2_distance(at, cr_road_set_position(&road->set, i)));
    return nearest;
}

/* There are real cuts and fills, only beside the road and never in the river. */
static void check_earthworks(const built_road *road)
{
    const craton_heightmap *map = road->raster.heightmap;
    double deepest_cut = 0;
    double highest_fill = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        double change = (double)cr_heights(map)[i] - (double)land.heights[i];
        deepest_cut = fmax(deepest_cut, -change);
        highest_fill = fmax(highest_fill, change);
        if (change != 0)
            CHECK(!land.water[i] && distance_to_road(road, cr_sample_position(map, i)) < 25);
        if (road->mask[i] > 0)
            CHECK(distance_to_road(road, cr_sample_position(map, i)) < params.width + spacing);
    }
    CHECK(deepest_cut > 1 && highest_fill > 1);
    for (size_t i = 0; i < road->set.points.count; i++) {
        cr_vec2 at = cr_road_set_position(&road->set, i);
        CHECK(is_on_bridge(road, i) || road->mask[cr_sample_at(map, at.x, at.z)] > 0);
    }
}

/* By reading the ground about every 10 cm along the centre line, off the bridge. */
static double steepest_grade(const built_road *road, const cr_raster *ground)
{
    enum { STEPS = 25 };
    double steepest = 0;
    for (size_t i = 0; i + 1 < road->set.points.count; i++) {
        cr_vec2 from = cr_road_set_position(&road->set, i);
        cr_vec2 to = cr_road_set_position(&road->set, i + 1);
        for (int step = 0; step < STEPS && !is_on_bridge(road, i); step++) {
            cr_vec2 a = cr_vec2_lerp(from, to, step / (double)STEPS);
            cr_vec2 b = cr_vec2_lerp(from, to, (step + 1) / (double)STEPS);
            double rise =
                cr_raster_height_at(ground, b.x, b.z) - cr_raster_height_at(ground, a.x, a.z);
            steepest = fmax(steepest, fabs(rise) / cr_vec2_distance(a, b));
        }
    }
    return steepest;
}

static bool are_same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool are_same_lists(const cr_list *a, const cr_list *b)
{
    return a->count == b->count && are_same_bytes(a->items, b->items, a->count * a->item_size);
}

/* Its surface, and its bridge. */
static void make_meshes(const built_road *road, craton_mesh *meshes[2])
{
    static const uint8_t colors[3 * SAMPLES];
    static const cr_style_roads style = {
        .color = 0xa08060, .rut_color = 0xb0a080, .crown_color = 0x908060, .overgrowth = 0.3};
    cr_features roads = cr_road_set_features(&road->set);
    cr_road_surface surface = {.raster = &road->raster,
                               .ground_colors = colors,
                               .roads = &roads,
                               .max_grade = params.max_grade,
                               .style = &style};
    craton_random random = cr_stream(params.seed, "looks", 0);
    CHECK_OK(cr_road_surface_mesh(&surface, 0, random, &meshes[0], &last_error));
    cr_prop bridge = {0};
    craton_transform transform;
    CHECK_OK(cr_place_bridge(&road->raster, &roads, 0, &(cr_bridge_def){.type = CR_BRIDGE_STONE},
                             random, &bridge, &transform, &last_error));
    meshes[1] = bridge.mesh;
}

static void check_same_bits(const built_road *a, const built_road *b)
{
    CHECK(are_same_lists(&a->set.roads, &b->set.roads));
    CHECK(are_same_lists(&a->set.points, &b->set.points));
    CHECK(are_same_lists(&a->set.bridges, &b->set.bridges));
    CHECK(are_same_bytes(a->mask, b->mask, sizeof a->mask));
    CHECK(are_same_bytes(cr_heights(a->raster.heightmap), cr_heights(b->raster.heightmap),
                         sizeof land.heights));

    craton_mesh *meshes[2][2];
    make_meshes(a, meshes[0]);
    make_meshes(b, meshes[1]);
    for (size_t i = 0; i < 2; i++) {
        size_t count = (size_t)craton_mesh_vertex_count(meshes[0][i]);
        CHECK(count > 0 && count == craton_mesh_vertex_count(meshes[1][i]));
        CHECK(are_same_bytes(cr_mesh_values(meshes[0][i], CRATON_ATTRIBUTE_POSITION),
                             cr_mesh_values(meshes[1][i], CRATON_ATTRIBUTE_POSITION),
                             3 * count * sizeof(float)));
        craton_mesh_release(meshes[0][i]);
        craton_mesh_release(meshes[1][i]);
    }
}

static void check_ends(const cr_raster *raster)
{
    cr_road_set set = cr_road_set_begin(cr_raster_context(raster));
    CHECK_FAILS(route(raster, true, (cr_road_end){.at = ends[1]}, &set), CRATON_ERROR_ARGUMENT,
                "off the ground");

    /* Water that is no river has no place for a bridge. */
    CHECK_OK(route(raster, false, end_at(raster, 1), &set));
    CHECK(set.roads.count == 0);

    cr_road_end facing_south = end_at(raster, 1);
    facing_south.direction = (cr_vec2){0, 1};
    CHECK_OK(route(raster, true, facing_south, &set));
    CHECK(set.roads.count == 1);
    cr_vec2 before_end = cr_road_set_position(&set, set.points.count - 2);
    CHECK(before_end.x == ends[1].x && before_end.z > ends[1].z);
    cr_road_set_release(&set);
}

static craton_status route_and_release(craton_context *context)
{
    cr_raster raster;
    TRY(make_raster(context, far_origin, &raster));
    cr_road_set set = cr_road_set_begin(context);
    craton_status status = route(&raster, true, end_at(&raster, 1), &set);
    cr_road_set_release(&set);
    craton_heightmap_release(raster.heightmap);
    return status;
}

int main(void)
{
    static built_road at_zero;
    static built_road far_out;
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    make_land();
    build(context, (cr_vec2){0, 0}, &at_zero);
    build(context, far_origin, &far_out);

    check_same_bits(&at_zero, &far_out);
    check_reaches_both_ends(&far_out);
    check_bridges_the_river(&far_out);
    check_earthworks(&far_out);
    CHECK(steepest_grade(&far_out, &far_out.natural) > 2 * params.max_grade);
    CHECK(steepest_grade(&far_out, &far_out.raster) <= params.max_grade);
    check_ends(&far_out.natural);

    release(&at_zero);
    release(&far_out);
    finish_context(context);
    check_survives_some_faults(route_and_release, 8);
    return 0;
}
