/* An endless world's rivers lie in their beds and reach water, in any window and any order. */
#include "../check.h"

#include "endless/water.h"
#include "endless/water/reaches.h"
#include "mesh/mesh.h"
#include "water/river_bed.h"

#include <stdio.h>

static craton_status create(craton_context *context, const craton_guides *guides,
                            int32_t cache_size, craton_endless_world **world)
{
    craton_endless_options options;
    craton_endless_options_init(&options, sizeof options);
    const craton_style *style = lasting_style();
    options.style = (craton_styles){&style, 1};
    options.guides = guides;
    options.cache_size = cache_size;
    return craton_endless_world_create(context, &options, world, &last_error);
}

typedef struct ground {
    cr_window window;
    cr_raster raster;
    cr_scratch memory;
} ground;

static ground read_ground(const craton_endless_world *world, cr_rect area, uint32_t lod)
{
    cr_query query = cr_query_begin(world, &last_error);
    ground read = {cr_window_over(area, lod), .memory = {.context = query.context}};
    CHECK_OK(cr_natural_raster(&query, read.window, &read.memory, &read.raster));
    cr_query_end(&query);
    return read;
}

static void release_ground(ground *read)
{
    craton_heightmap_release(read->raster.heightmap);
    cr_scratch_release(&read->memory);
}

/* Where a large river meets still water, east of a place. */
static cr_vec2 find_mouth(const craton_endless_world *world, cr_vec2 from)
{
    for (;; from.x += 12000) {
        ground far = read_ground(world, cr_rect_around(from, 6000), 5);
        const uint8_t *water = far.raster.water;
        size_t count = cr_box_count(far.window.box);
        size_t i = 1;
        while (i < count && !(water[i] == CRATON_WATER_RIVER && cr_is_still(water[i - 1])))
            i++;
        cr_vec2 at = cr_raster_to_world(&far.raster, cr_sample_position(far.raster.heightmap, i));
        release_ground(&far);
        if (i < count)
            return at;
    }
}

static void check_agrees(const craton_endless_world *world, const craton_endless_world *uncached,
                         cr_vec2 at, uint32_t lod)
{
    ground whole = read_ground(world, cr_rect_around(at, 60 * cr_lod_spacing(lod)), lod);
    ground part = read_ground(uncached, cr_rect_around(at, 20 * cr_lod_spacing(lod)), lod);
    const cr_raster *a = &part.raster;
    const cr_raster *b = &whole.raster;
    for (size_t i = 0; i < cr_box_count(part.window.box); i++) {
        cr_cell sample = cr_box_cell(part.window.box, i);
        size_t j = cr_box_index(whole.window.box, sample.x, sample.z);
        CHECK(cr_heights(a->heightmap)[i] == cr_heights(b->heightmap)[j]);
        CHECK(a->water[i] == b->water[j] && a->water_level[i] == b->water_level[j]);
        CHECK(a->water_distance[i] == b->water_distance[j] && a->flow[i] == b->flow[j]);
    }
    release_ground(&whole);
    release_ground(&part);
}

/* A leak is a bank that is under the surface, with no other water just behind it. */
static void count_leaks(const cr_reach *reach, const cr_raster *raster, size_t *banks,
                        size_t *leaks)
{
    const cr_river_point *points = cr_river_points(&reach->river);
    cr_rect inside = cr_rect_expand(cr_raster_bounds(raster), -60);
    for (size_t i = 0; i < reach->river.points.count; i++) {
        cr_vec2 at = cr_raster_to_local(raster, cr_reach_place(reach, i));
        if (!cr_rect_contains(inside, at))
            continue;
        CHECK(cr_raster_height_at(raster, at.x, at.z) < points[i].level);
        CHECK(raster->water[cr_sample_at(raster->heightmap, at.x, at.z)]);
        double crest = cr_bank_crest_offset(CR_GROUND_SPACING, points[i].width);
        for (int side = -1; side <= 1; side += 2) {
            cr_vec2 bank = at;
            double top = -HUGE_VAL;
            for (int back = 4; back >= 0; back--) {
                bank =
                    cr_river_beside(at, cr_river_tangent(&reach->river, i), side * (crest - back));
                top = fmax(top, cr_raster_height_at(raster, bank.x, bank.z));
            }
            size_t sample = cr_sample_at(raster->heightmap, bank.x, bank.z);
            ++*banks;
            *leaks +=
                (double)raster->water_distance[sample] > CR_GROUND_SPACING && top < points[i].level;
        }
    }
}

static void check_end(cr_stream_network *network, const cr_reach *reach)
{
    size_t last = reach->river.points.count - 1;
    const cr_river_point *points = cr_river_points(&reach->river);
    cr_vec2 end = cr_reach_place(reach, last);
    for (size_t i = 0; i < last; i++)
        CHECK(points[i + 1].level <= points[i].level);
    if (reach->river.end == CRATON_RIVER_ENDS_IN_RIVER) {
        const cr_reach *trunk;
        CHECK_OK(cr_read_reach(network, reach->into_head, &trunk));
        CHECK(trunk && trunk->river.id == reach->into);
        CHECK(cr_vec2_distance(cr_reach_place(trunk, reach->into_point), end) < 1e-3);
        CHECK(cr_river_points(&trunk->river)[reach->into_point].level <= points[last].level);
        return;
    }
    ground near = read_ground(network->world, cr_rect_around(end, 0), 0);
    bool is_sea = reach->river.end == CRATON_RIVER_ENDS_IN_SEA;
    CHECK(memchr(near.raster.water, is_sea ? CRATON_WATER_SEA : CRATON_WATER_LAKE, 4));
    CHECK(cr_still_water_at(&near.raster, 0, 0) == points[last].level);
    release_ground(&near);
}

static void check_rivers(const craton_endless_world *world, cr_vec2 at, double reach)
{
    cr_query query = cr_query_begin(world, &last_error);
    cr_stream_network network = cr_stream_network_begin(&query);
    cr_waters waters;
    CHECK_OK(cr_find_waters(&query, cr_rect_around(at, reach), &waters));
    ground near = read_ground(world, cr_rect_around(at, 500), 0);
    size_t banks = 0;
    size_t leaks = 0;
    for (size_t i = 0; i < waters.reaches.count; i++) {
        check_end(&network, cr_reach_at(&waters, i));
        count_leaks(cr_reach_at(&waters, i), &near.raster, &banks, &leaks);
    }
    /* Where two beds lie side by side, the later may cut the bank of the earlier. */
    CHECK(banks > 0 && leaks <= banks / 200);
    release_ground(&near);
    cr_waters_release(&waters);
    CHECK_OK(cr_cell_reader_end(&network.cells, CRATON_OK));
    cr_query_end(&query);
}

/* Square metres of rivers or of still water, as seen from above. All must lie on the window. */
static double meshed_area(const craton_endless_world *world, cr_window window, bool of_rivers)
{
    cr_query query = cr_query_begin(world, &last_error);
    cr_rect bounds = cr_window_bounds(window);
    craton_scene *scene;
    CHECK_OK(craton_scene_create(query.context, &scene, &last_error));
    CHECK_OK(cr_add_endless_water(&query, window, (cr_vec2){bounds.west, bounds.north}, scene));
    cr_query_end(&query);
    cr_rect own = {0, 0, cr_rect_width(bounds), cr_rect_depth(bounds)};
    double area = 0;
    for (craton_node node = 0; craton_scene_has(scene, node); node++) {
        craton_mesh *mesh = craton_scene_mesh(scene, node);
        if (!mesh || (strcmp(craton_scene_name(scene, node), "rivers") == 0) != of_rivers)
            continue;
        for (size_t i = 0; i < mesh->triangle_count; i++) {
            cr_vec2 corners[3];
            for (size_t j = 0; j < 3; j++) {
                corners[j] = cr_vec2_xz(cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION) +
                                        3 * (size_t)cr_mesh_indices(mesh)[3 * i + j]);
                CHECK(cr_rect_contains(cr_rect_expand(own, 1e-4), corners[j]));
            }
            area += fabs(cr_vec2_dot(cr_vec2_perpendicular(cr_vec2_sub(corners[1], corners[0])),
                                     cr_vec2_sub(corners[2], corners[0]))) /
                    2;
        }
    }
    craton_scene_release(scene);
    return area;
}

/* A window's rivers are those of its quarters, and its still water covers all its wet cells. */
static void check_meshes(const craton_endless_world *world, cr_vec2 at, uint32_t lod)
{
    ground whole = read_ground(world, cr_rect_around(at, 500), lod);
    cr_cell_box box = whole.window.box;
    double rivers = 0;
    double still = 0;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t left = i % 2 * (box.columns / 2);
        uint32_t top = i / 2 * (box.rows / 2);
        cr_window quarter = {{box.left + left, box.top + top,
                              left ? box.columns - left : box.columns / 2 + 1,
                              top ? box.rows - top : box.rows / 2 + 1},
                             lod};
        rivers += meshed_area(world, quarter, true);
        still += meshed_area(world, quarter, false);
    }
    CHECK(rivers > 0 && fabs(meshed_area(world, whole.window, true) - rivers) < 1e-3 * rivers);
    double wet = 0;
    for (size_t i = 0; i + box.columns < cr_box_count(box); i++)
        wet += i % box.columns > 0 && cr_is_still(whole.raster.water[i]);
    CHECK(wet > 0 && still >= wet * cr_lod_spacing(lod) * cr_lod_spacing(lod));
    release_ground(&whole);
}

static cr_vec2 mouth_for_faults;
static char guides_for_faults[200];

static craton_status mesh_and_release(craton_context *context)
{
    craton_endless_world *world = NULL;
    craton_guides *guides = NULL;
    TRY(craton_guides_from_json(context, guides_for_faults, strlen(guides_for_faults), &guides,
                                &last_error));
    craton_status status = create(context, guides, 16, &world);
    craton_guides_release(guides);
    TRY(status);
    cr_query query = cr_query_begin(world, &last_error);
    craton_scene *scene = NULL;
    status = craton_scene_create(context, &scene, &last_error);
    if (status == CRATON_OK)
        status =
            cr_add_endless_water(&query, cr_window_over(cr_rect_around(mouth_for_faults, 100), 1),
                                 mouth_for_faults, scene);
    craton_scene_release(scene);
    cr_query_end(&query);
    craton_endless_world_release(world);
    return status;
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    craton_endless_world *world = NULL;
    craton_endless_world *uncached = NULL;
    CHECK_OK(create(context, NULL, 256, &world));
    CHECK_OK(create(context, NULL, 0, &uncached));
    for (uint32_t far = 0; far < 2; far++) {
        cr_vec2 mouth = find_mouth(world, (cr_vec2){far * 1e9, far * -1e9});
        check_rivers(world, mouth, 1200);
        check_agrees(world, uncached, mouth, far ? 0 : 2);
        check_agrees(world, uncached, mouth, 5);
        check_meshes(world, mouth, far ? 0 : 2);
        check_meshes(world, mouth, 5);
        mouth_for_faults = far ? mouth_for_faults : mouth;
    }
    craton_endless_world_release(world);
    craton_endless_world_release(uncached);
    finish_context(context);
    long long x = (long long)mouth_for_faults.x;
    long long z = (long long)mouth_for_faults.z;
    (void)snprintf(guides_for_faults, sizeof guides_for_faults,
                   "[{\"kind\": \"site\", \"name\": \"pier\", \"at\": [%lld, %lld]},"
                   " {\"kind\": \"brush\", \"brush\": \"flatten\", \"points\": [[%lld, %lld]]}]",
                   x, z, x, z);
    check_survives_some_faults(mesh_and_release, 8);
    return 0;
}
