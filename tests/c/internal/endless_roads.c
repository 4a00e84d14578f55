/* An endless world's roads far from the origin: what they promise, in any order of asking. */
#include "../check.h"

#include "core/draw.h"
#include "endless/ground.h"
#include "endless/places/entrances.h"
#include "endless/roads.h"
#include "endless/roads/spur.h"
#include "endless/villages.h"
#include "props/dungeon_entrance.h"
#include "scene/scene.h"

static const cr_vec2 middle_of_island = {999e6, -999e6};

/* A sea round the island keeps the land that roads look over quick to make. */
static craton_status make_sea(craton_context *context, craton_field **sea)
{
    const double at[] = {middle_of_island.x, middle_of_island.z};
    const double curve[] = {0, -0.2, 3200, 0.2};
    craton_field *distance = NULL;
    TRY(craton_field_distance(context, at, 1, 2, &distance, &last_error));
    craton_status status = craton_field_curve(distance, curve, 2, false, sea, &last_error);
    craton_field_release(distance);
    return status;
}

static craton_status create(craton_context *context, int32_t cache_size,
                            const craton_guides *guides, craton_endless_world **world)
{
    craton_endless_options options;
    craton_endless_options_init(&options, sizeof options);
    const craton_style *style = lasting_style();
    options.style = (craton_styles){&style, 1};
    options.cache_size = cache_size;
    options.guides = guides;
    craton_field *sea = NULL;
    craton_field *uplift = NULL;
    craton_status status = make_sea(context, &sea);
    if (status == CRATON_OK)
        status = craton_field_constant(context, 0.12, &uplift, &last_error);
    options.sea = sea;
    options.uplift = uplift;
    if (status == CRATON_OK)
        status = craton_endless_world_create(context, &options, world, &last_error);
    craton_field_release(sea);
    craton_field_release(uplift);
    return status;
}

typedef struct ground {
    cr_window window;
    cr_raster raster;
    cr_scratch memory;
} ground;

static ground read_ground(cr_query *query, cr_window window)
{
    ground own = {.window = window, .memory.context = query->context};
    CHECK_OK(cr_ground_raster(query, window, &own.memory, &own.raster));
    return own;
}

static void release_ground(ground *own)
{
    craton_heightmap_release(own->raster.heightmap);
    cr_scratch_release(&own->memory);
}

static double height_at(const ground *own, cr_vec2 place)
{
    cr_vec2 at = cr_raster_to_local(&own->raster, place);
    return cr_raster_height_at(&own->raster, at.x, at.z);
}

static bool starts_deck(const cr_endless_road *road, size_t point)
{
    for (size_t i = 0; i < road->features.bridge_count; i++) {
        const craton_bridge *bridge = &road->features.bridges[i];
        if (point >= bridge->first_point && point + 1 < bridge->first_point + bridge->point_count)
            return true;
    }
    return false;
}

/* Returns how many of its segments lie on that ground. */
static size_t check_on_ground(const cr_endless_road *road, const ground *own)
{
    enum { STEPS = 5 };
    cr_rect inside = cr_rect_expand(cr_window_bounds(own->window), -5);
    size_t count = 0;
    for (size_t i = 0; i + 1 < road->features.road_point_count; i++) {
        cr_vec2 from = cr_road_point(road, i);
        cr_vec2 to = cr_road_point(road, i + 1);
        if (!cr_rect_contains(inside, from) || starts_deck(road, i))
            continue;
        count++;
        double before = height_at(own, from);
        CHECK(fabs(before - (double)road->features.road_points[i].position[1]) < 0.002);
        for (int step = 1; step <= STEPS; step++) {
            cr_vec2 place = cr_vec2_lerp(from, to, step / (double)STEPS);
            double height = height_at(own, place);
            CHECK(fabs(height - before) <=
                  road->info.max_grade * cr_vec2_distance(from, to) / (double)STEPS + 0.002);
            before = height;
            cr_vec2 at = cr_raster_to_local(&own->raster, place);
            size_t sample = cr_sample_at(own->raster.heightmap, at.x, at.z);
            CHECK(own->raster.water[sample] == CRATON_WATER_NONE);
            CHECK(own->raster.road_mask[sample] > 0);
        }
    }
    return count;
}

static size_t nearest_point(const cr_endless_road *road, cr_vec2 at, double *distance)
{
    size_t nearest = 0;
    *distance = HUGE_VAL;
    for (size_t i = 0; i < road->features.road_point_count; i++) {
        double own = cr_vec2_distance(cr_road_point(road, i), at);
        nearest = own < *distance ? i : nearest;
        *distance = CR_MIN(*distance, own);
    }
    return nearest;
}

static bool is_at_gate(cr_query *query, cr_vec2 at, uint64_t village_id)
{
    cr_list villages;
    CHECK_OK(cr_find_villages(query, cr_rect_around(at, 1), &villages));
    bool is_found = false;
    for (size_t i = 0; i < villages.count; i++) {
        const cr_endless_village *village = cr_endless_village_at(&villages, i);
        for (size_t k = 0; village->seat.id == village_id && k < village->features.gate_count; k++)
            is_found |= cr_vec2_distance(cr_vec2_xz(village->features.gates[k].position),
                                         cr_vec2_sub(at, village->origin)) < 0.002;
    }
    cr_list_release(&villages);
    return is_found;
}

static bool is_at_entrance(cr_query *query, cr_vec2 at, uint64_t entrance_id)
{
    cr_list entrances;
    CHECK_OK(cr_find_entrances(query, cr_rect_around(at, 2 * CR_ENTRANCE_RADIUS), &entrances));
    bool is_found = false;
    for (size_t i = 0; i < entrances.count; i++) {
        const cr_endless_entrance *entrance = cr_entrance_at(&entrances, i);
        is_found |= entrance->id == entrance_id &&
                    fabs(cr_vec2_distance(entrance->at, at) - CR_ENTRANCE_RADIUS) < 0.002;
    }
    cr_list_release(&entrances);
    return is_found;
}

static bool is_on_other_road(cr_query *query, const cr_endless_road *road, size_t point)
{
    cr_vec2 at = cr_road_point(road, point);
    cr_list others;
    CHECK_OK(cr_find_roads(query, cr_rect_around(at, 1), &others));
    bool is_found = false;
    for (size_t i = 0; i < others.count; i++) {
        const cr_endless_road *other = cr_road_at(&others, i);
        double distance;
        size_t nearest = nearest_point(other, at, &distance);
        is_found |= other->info.id != road->info.id && distance < 0.002 &&
                    fabsf(other->features.road_points[nearest].position[1] -
                          road->features.road_points[point].position[1]) < 0.002F;
    }
    cr_list_release(&others);
    return is_found;
}

static void check_end(cr_query *query, const cr_endless_road *road, int end)
{
    size_t point = end ? road->features.road_point_count - 1 : 0;
    uint64_t place = end ? road->info.end_place : road->info.start_place;
    uint32_t kind = end ? road->features.roads->end : road->features.roads->start;
    if (kind == CRATON_JUNCTION)
        CHECK(place == 0 && is_on_other_road(query, road, point));
    else if (kind == CRATON_SITE_END)
        CHECK(is_at_entrance(query, cr_road_point(road, point), place));
    else
        CHECK(is_at_gate(query, cr_road_point(road, point), place));
}

/* No more than the approach to a junction or a gate lies near another road. */
static void check_is_no_twin(const cr_endless_road *road, const cr_endless_road *other)
{
    enum { STRIDE = 4 };
    double beside = 0;
    for (size_t i = 0; i < road->features.road_point_count; i += STRIDE) {
        double distance = HUGE_VAL;
        if (cr_rect_contains(other->bounds, cr_road_point(road, i)))
            (void)nearest_point(other, cr_road_point(road, i), &distance);
        beside += distance < 25 ? (double)STRIDE * 2.5 : 0;
    }
    CHECK(beside <= 120);
}

static void check_same_window(cr_query *query, const ground *whole, cr_window window)
{
    ground part = read_ground(query, window);
    for (size_t i = 0; i < cr_box_count(window.box); i++) {
        size_t same =
            cr_box_index(whole->window.box, window.box.left + (int64_t)(i % window.box.columns),
                         window.box.top + (int64_t)(i / window.box.columns));
        CHECK(cr_heights(part.raster.heightmap)[i] == cr_heights(whole->raster.heightmap)[same]);
        CHECK(part.raster.road_mask[i] == whole->raster.road_mask[same]);
    }
    release_ground(&part);
}

/* Small windows on the roads, each from a world that remembers nothing. */
static void check_order_is_no_matter(craton_context *context, const ground *whole,
                                     const cr_list *roads)
{
    craton_endless_world *world;
    CHECK_OK(create(context, 0, NULL, &world));
    cr_query query = cr_query_begin(world, &last_error);
    craton_random random = cr_stream(1, "windows", 0);
    cr_rect inside = cr_rect_expand(cr_window_bounds(whole->window), -70);
    for (int left = 2; left > 0;) {
        const cr_endless_road *road =
            cr_road_at(roads, (size_t)cr_between(&random, 0, (double)roads->count));
        double point = cr_between(&random, 0, (double)road->features.road_point_count);
        cr_vec2 at = cr_road_point(road, (size_t)point);
        if (!cr_rect_contains(inside, at))
            continue;
        double reach = cr_between(&random, 1, 60);
        check_same_window(&query, whole, cr_window_over(cr_rect_around(at, reach), 0));
        cr_query_end(&query);
        left--;
    }
    craton_endless_world_release(world);
}

/* The sums of the heights of its strips' corners, and of their red. */
static craton_status add_up_strips(cr_query *query, cr_window window, cr_vec2 origin,
                                   double sums[2])
{
    craton_scene *scene;
    TRY(craton_scene_create(query->context, &scene, &last_error));
    craton_status status = cr_add_endless_roads(query, window, origin, scene);
    for (craton_node at = 0; at < scene->nodes.count; at++) {
        const craton_mesh *mesh = cr_node_at(scene, at)->mesh;
        for (size_t i = 0; mesh && i < 3 * (size_t)mesh->triangle_count; i++) {
            size_t vertex = cr_mesh_indices(mesh)[i];
            sums[0] += (double)cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION)[3 * vertex + 1];
            sums[1] += (double)cr_mesh_values(mesh, CRATON_ATTRIBUTE_COLOR)[4 * vertex];
        }
    }
    craton_scene_release(scene);
    return status;
}

static void check_quarters_make_whole(cr_query *query, cr_vec2 at)
{
    cr_cell_box middle = cr_window_over(cr_rect_around(at, 0), 0).box;
    double whole[2] = {0};
    double quarters[2] = {0};
    cr_window window = {{middle.left - 20, middle.top - 20, 41, 41}, 0};
    CHECK_OK(add_up_strips(query, window, at, whole));
    for (int i = 0; i < 4; i++) {
        cr_cell_box box = {middle.left - (i & 1 ? 20 : 0), middle.top - (i & 2 ? 20 : 0), 21, 21};
        CHECK_OK(add_up_strips(query, (cr_window){box, 0}, at, quarters));
    }
    CHECK(whole[1] > 10);
    CHECK(fabs(whole[0] - quarters[0]) < 0.05 && fabs(whole[1] - quarters[1]) < 0.01);
}

static cr_spur spur_beside(const cr_endless_road *road, size_t point)
{
    cr_vec2 left = cr_vec2_perpendicular(
        cr_waypoints_tangent(road->features.road_points, road->features.road_point_count, point));
    return (cr_spur){.id = 1,
                     .at = cr_vec2_step(cr_road_point(road, point), left, 70),
                     .reach = 150,
                     .direction = {-left.z, left.x},
                     .kept_clear = 6};
}

/* Tries beside one road after another, since any one place may be wet. */
static void check_spur(cr_query *query, const cr_list *roads)
{
    cr_roadworks *works = cr_roadworks_create(query->context, &last_error);
    cr_spur spur = {0};
    for (size_t i = 0; i < roads->count && works->road_count == 0; i++) {
        spur =
            spur_beside(cr_road_at(roads, i), cr_road_at(roads, i)->features.road_point_count / 2);
        CHECK_OK(cr_build_spur(query, &spur, works));
    }
    CHECK(works->road_count == 1);
    CHECK(cr_vec2_distance(cr_road_point(works->roads, 0), spur.at) < 0.002);
    check_end(query, works->roads, 1);
    ground own = read_ground(query, cr_window_over(works->bounds, 0));
    cr_apply_roadworks(works, own.window, &own.raster);
    CHECK(check_on_ground(works->roads, &own) > 0);
    for (size_t i = 0; i < roads->count; i++)
        (void)check_on_ground(cr_road_at(roads, i), &own);
    release_ground(&own);
    cr_roadworks_free(works);
}

static struct {
    cr_vec2 at; /* On a road. */
    craton_endless_world *world;
    double sums[2];
} retried;

static craton_status begin_retries(craton_context *context)
{
    return create(context, 256, NULL, &retried.world);
}

static craton_status mesh_road(const craton_endless_world *world, double sums[2])
{
    cr_query query = cr_query_begin(world, &last_error);
    sums[0] = sums[1] = 0;
    craton_status status =
        add_up_strips(&query, cr_window_over(cr_rect_around(retried.at, 9), 0), retried.at, sums);
    cr_query_end(&query);
    return status;
}

static craton_status retry(craton_context *context)
{
    (void)context;
    return mesh_road(retried.world, retried.sums);
}

static craton_status end_retries(craton_context *context)
{
    (void)context;
    craton_endless_world_release(retried.world);
    return CRATON_OK;
}

static craton_status draw_road(craton_context *context)
{
    cr_vec2 at = retried.at;
    const double points[] = {at.x, at.z, at.x + 90, at.z + 30};
    craton_road_guide_options road;
    craton_road_guide_options_init(&road, sizeof road);
    road.points = (craton_list){points, 2};
    craton_guides *guides = NULL;
    TRY(craton_guides_create(context, &(craton_guide){.kind = CRATON_GUIDE_ROAD, .options = &road},
                             1, &guides, &last_error));
    craton_endless_world *world = NULL;
    craton_status status = create(context, 64, guides, &world);
    craton_guides_release(guides);
    craton_endless_world_release(world);
    return status;
}

static void check_area(craton_context *context, const craton_endless_world *world)
{
    cr_query query = cr_query_begin(world, &last_error);
    ground whole = read_ground(&query, cr_window_over(cr_rect_around(middle_of_island, 900), 0));
    cr_list roads;
    CHECK_OK(cr_find_roads(&query, cr_window_bounds(whole.window), &roads));
    size_t segments = 0;
    for (size_t i = 0; i < roads.count; i++) {
        const cr_endless_road *road = cr_road_at(&roads, i);
        segments += check_on_ground(road, &whole);
        check_end(&query, road, 0);
        check_end(&query, road, 1);
        for (size_t k = 0; k < i; k++)
            check_is_no_twin(road, cr_road_at(&roads, k));
    }
    CHECK(roads.count >= 2 && segments > 200);
    check_order_is_no_matter(context, &whole, &roads);
    retried.at = cr_road_point(cr_road_at(&roads, 0), 40);
    check_quarters_make_whole(&query, retried.at);
    check_spur(&query, &roads);
    cr_list_release(&roads);
    release_ground(&whole);
    cr_query_end(&query);
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    craton_endless_world *world;
    CHECK_OK(create(context, 256, NULL, &world));
    check_area(context, world);

    double sums[2];
    CHECK_OK(mesh_road(world, sums));
    check_survives_retries(begin_retries, retry, end_retries, 19);
    CHECK(sums[0] == retried.sums[0] && sums[1] == retried.sums[1]);
    check_survives_some_faults(draw_road, 3);
    craton_endless_world_release(world);
    finish_context(context);
    return 0;
}
