/* An endless world's villages, near the origin and a billion metres out. */
#include "../check.h"

#include "core/hash.h"
#include "endless/villages.h"
#include "endless/villages/candidates.h"
#include "endless/villages/guided.h"
#include "endless/villages/ids.h"
#include "endless/villages/scene.h"
#include "endless/water/ground.h"
#include "scene/scene.h"

#include <math.h>

enum { SEED = 5, VILLAGES = 3 };

static craton_status make_world(craton_context *context, int32_t cache_size,
                                const craton_guides *guides, craton_endless_world **world)
{
    const craton_style *style = lasting_style();
    craton_endless_options options;
    craton_endless_options_init(&options, sizeof options);
    options.seed = SEED;
    options.style = (craton_styles){&style, 1};
    options.cache_size = cache_size;
    options.guides = guides;
    return craton_endless_world_create(context, &options, world, &last_error);
}

/* The first square to the east of `from` that has enough. */
static void find_settled_land(cr_query *query, double from, cr_list *seats)
{
    for (int i = 0;; i++) {
        CHECK(i < 100);
        CHECK_OK(
            cr_find_seats(query, cr_rect_around((cr_vec2){from + 9000.0 * i, 0}, 1000), seats));
        if (seats->count >= VILLAGES)
            return;
        cr_list_release(seats);
    }
}

static void check_plot(const cr_raster *ground, const cr_building *building)
{
    const cr_shape2 *plot = &building->plot;
    for (int corner = 0; corner < 4 && building->role != CR_ROLE_DOCK; corner++) {
        cr_vec2 at = cr_shape2_point(plot, corner % 2 ? plot->half_width : -plot->half_width,
                                     corner / 2 ? plot->half_depth : -plot->half_depth);
        CHECK(fabs(cr_raster_height_at(ground, at.x, at.z) - building->level) < 0.01);
        CHECK(!cr_is_wet(ground, cr_sample_at(ground->heightmap, at.x, at.z)));
    }
}

/* It stands level and dry on the ground, and changes none beyond its reach. */
static void check_village(cr_query *query, const cr_village_seat *seat)
{
    const cr_endless_village *village = NULL;
    CHECK_OK(cr_get_village(query, seat, &village));
    CHECK(village && village->layout.houses > 0 && village->features.gate_count > 0);
    CHECK(village->layout.id == seat->id && strcmp(village->layout.name, seat->name.text) == 0);
    cr_cell_box box = village->patch.box;
    for (size_t i = 0; i < cr_box_count(box); i++) {
        int64_t row = (int64_t)(i / box.columns);
        cr_vec2 at = {CR_GROUND_SPACING * (double)(box.left + (int64_t)(i % box.columns)),
                      CR_GROUND_SPACING * (double)(box.top + row)};
        bool is_used = village->patch.land_use[i] || !isnan(village->patch.heights[i]);
        CHECK(!is_used || cr_vec2_distance(at, seat->at) < seat->reach);
    }
    cr_scratch work = {.context = query->context};
    cr_raster ground;
    cr_window window = cr_window_over(village->bounds, 0);
    CHECK_OK(cr_natural_raster(query, window, &work, &ground));
    CHECK_OK(cr_apply_villages(query, window, &ground));
    cr_stored_villages stored;
    CHECK_OK(cr_store_villages(query, cr_rect_around(village->middle, 0), ground.origin, &stored));
    CHECK(stored.layouts.count == 1);
    const cr_list *buildings = &((const cr_village_layout *)stored.layouts.items)->buildings;
    for (size_t i = 0; i < buildings->count; i++)
        check_plot(&ground, (const cr_building *)buildings->items + i);
    cr_stored_villages_release(&stored);
    craton_heightmap_release(ground.heightmap);
    cr_scratch_release(&work);
}

static void check_apart(cr_query *query, const cr_list *seats)
{
    for (size_t i = 0; i < seats->count; i++) {
        const cr_village_seat *seat = cr_seat_at(seats, i);
        for (size_t k = 0; k < i; k++) {
            const cr_village_seat *other = cr_seat_at(seats, k);
            double apart = cr_vec2_distance(seat->at, other->at);
            CHECK(apart > seat->reach + other->reach && seat->id != other->id);
            CHECK(apart > 2000 || strcmp(seat->name.text, other->name.text) != 0);
        }
        const cr_village_seat *found = NULL;
        CHECK_OK(cr_find_seat_by_id(query, seat->id, &found));
        CHECK(found == seat);
    }
}

/* What a scene holds, in sums that do not depend on how it was cut. */
typedef struct tally {
    uint64_t things, triangles, heights;
} tally;

static uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return cr_mix(bits);
}

static void count_node(const cr_scene_node *node, tally *sum)
{
    if (node->instances) {
        const craton_instance *instances = node->instances->data;
        for (size_t i = 0; i < cr_node_copies(node); i++, sum->things++)
            sum->heights += bits_of((double)instances[i].position[1]);
    } else if (!cr_transform_is_identity(&node->transform)) {
        sum->things++;
        sum->heights += bits_of(node->transform.position[1]);
    } else if (node->mesh)
        sum->triangles += craton_mesh_triangle_count(node->mesh);
}

static craton_status count_window(cr_query *query, cr_window window, tally *sum)
{
    craton_scene *scene = NULL;
    TRY(craton_scene_create(query->context, &scene, &last_error));
    cr_rect bounds = cr_window_bounds(window);
    craton_status status =
        cr_add_endless_villages(query, window, (cr_vec2){bounds.west, bounds.north}, scene);
    for (craton_node at = 0; at < scene->nodes.count; at++)
        if (cr_node_at(scene, at)->is_live)
            count_node(cr_node_at(scene, at), sum);
    craton_scene_release(scene);
    return status;
}

/* Two windows that meet in its square, of a world with no cache, hold what one window does. */
static void check_cut(const craton_endless_world *world, const cr_village_seat *seat, uint32_t lod)
{
    cr_window whole = cr_window_over(cr_seat_bounds(seat), lod);
    cr_window west = whole;
    cr_window east = whole;
    west.box.columns = whole.box.columns / 2;
    east.box.left += west.box.columns - 1;
    east.box.columns -= west.box.columns - 1;
    tally once = {0};
    tally parts = {0};
    cr_query query = cr_query_begin(world, &last_error);
    CHECK_OK(count_window(&query, whole, &once));
    cr_query_end(&query);

    craton_endless_world *forgetful = NULL;
    CHECK_OK(make_world(world->object.context, 0, NULL, &forgetful));
    query = cr_query_begin(forgetful, &last_error);
    CHECK_OK(count_window(&query, east, &parts));
    CHECK(parts.things > 0 && parts.things < once.things);
    CHECK_OK(count_window(&query, west, &parts));
    CHECK(once.triangles > 0 && memcmp(&once, &parts, sizeof once) == 0);
    cr_query_end(&query);
    craton_endless_world_release(forgetful);
}

/* Rayleigh's statistic for x or z. By chance it passes 12 once in 160,000 trials. */
static double period_strength(const cr_list *seats, double period, bool is_x, double pull)
{
    cr_vec2 sum = {0};
    for (size_t i = 0; i < seats->count; i++) {
        cr_vec2 at = cr_seat_at(seats, i)->at;
        double turns = (is_x ? at.x : at.z) / period;
        double phase = cr_lerp(turns - floor(turns), 0.5, pull);
        sum = cr_vec2_step(sum, cr_vec2_from_yaw(2 * CR_PI * phase), 1);
    }
    return cr_vec2_dot(sum, sum) / (double)seats->count;
}

/* It also shows that seats drawn to the middles of their cells would be found out. */
static void check_no_lattice(cr_query *query, cr_vec2 middle)
{
    const double periods[] = {CR_VILLAGE_BLOCK, CR_VILLAGE_BLOCK / 2, CR_VILLAGE_ID_CELL, 384};
    cr_list seats = {0};
    for (int half = 5500; seats.count < 50; half += 1500) {
        CHECK(half < 30000);
        cr_list_release(&seats);
        CHECK_OK(cr_find_seats(query, cr_rect_around(middle, half), &seats));
    }
    for (size_t i = 0; i < 2 * CR_COUNT(periods); i++) {
        CHECK(period_strength(&seats, periods[i / 2], i % 2, 0) < 12);
        CHECK(period_strength(&seats, periods[i / 2], i % 2, 0.6) > 12);
    }
    check_apart(query, &seats);
    cr_list_release(&seats);
}

static cr_vec2 settled_place;

static void test_villages(const craton_endless_world *world, double from)
{
    cr_query query = cr_query_begin(world, &last_error);
    cr_list seats;
    find_settled_land(&query, from, &seats);
    check_apart(&query, &seats);
    for (size_t i = 0; i < VILLAGES; i++)
        check_village(&query, cr_seat_at(&seats, i));
    check_cut(world, cr_seat_at(&seats, 0), CR_LAST_VILLAGE_LOD);
    settled_place = cr_seat_at(&seats, 0)->at;
    if (from == 0)
        check_no_lattice(&query, settled_place);
    cr_list_release(&seats);
    cr_query_end(&query);
}

static craton_endless_world *pinned;

static craton_status pin_village(craton_context *context)
{
    craton_village_guide_options village;
    craton_village_guide_options_init(&village, sizeof village);
    village.at[0] = settled_place.x;
    village.at[1] = settled_place.z;
    village.houses = 3;
    const craton_guide guide = {.kind = CRATON_GUIDE_VILLAGE, .options = &village};
    craton_guides *guides = NULL;
    TRY(craton_guides_create(context, &guide, 1, &guides, &last_error));
    craton_status status = make_world(context, 64, guides, &pinned);
    craton_guides_release(guides);
    return status;
}

/* The ground is in the cache by now, so the faults fall on the village. */
static craton_status pin_again_and_read(craton_context *context)
{
    (void)context;
    pinned->village_pin_count = 0;
    TRY(cr_meet_village_guides(pinned, &last_error));
    cr_query query = cr_query_begin(pinned, &last_error);
    cr_window window = cr_window_over(cr_rect_around(settled_place, 30), CR_LAST_VILLAGE_LOD);
    craton_status status = count_window(&query, window, &(tally){0});
    cr_query_end(&query);
    return status;
}

static craton_status release_pinned(craton_context *context)
{
    (void)context;
    craton_endless_world_release(pinned);
    return CRATON_OK;
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    craton_endless_world *world = NULL;
    CHECK_OK(make_world(context, 256, NULL, &world));
    test_villages(world, -1e9);
    test_villages(world, 0);
    craton_endless_world_release(world);
    finish_context(context);
    check_survives_retries(pin_village, pin_again_and_read, release_pinned, 149);
    return 0;
}
