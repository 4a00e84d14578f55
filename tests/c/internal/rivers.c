/* One river, shaped, carved and meshed in a hand-made valley, with no world. */
#include "mesh/mesh.h"
#include "water/distance.h"
#include "water/river_carve.h"
#include "water/river_mesh.h"
#include "water/river_shape.h"
#include "water/sea.h"

#include "../check.h"

static const cr_vec2 near_site = {0, 0};
static const cr_vec2 far_site = {1e9, -1e9};

static const uint32_t blue = 0x3a7886;
static const cr_style_water style = {.sea_look = {{&blue, 1}, 20, 3},
                                     .lake_look = {{&blue, 1}, 10, 2},
                                     .river_look = {{&blue, 1}, 2, 1},
                                     .foam = {0xffffff, 1, 1}};

/* In metres from its site. The valley runs south, over a fall at z = 0, to the sea. */
static double valley_axis(double z)
{
    return 30 * craton_sin(z / 70);
}

static double valley_height(double x, double z)
{
    double side = CR_MAX(fabs(x - valley_axis(z)) - 16, 0);
    double bumps = 0.3 * craton_sin(x / 5) * craton_sin(z / 7);
    return 0.03 * (170 - z) + 12 * cr_smoothstep(3, -3, z) + 0.2 * side + bumps;
}

typedef struct tile {
    cr_scratch memory;
    cr_vec2 middle; /* From the site. */
    cr_raster raster;
    cr_carve_maps maps;
    size_t count;
} tile;

static void *zeros(tile *of, size_t item_size)
{
    void *map = cr_scratch_zeros(&of->memory, of->count, item_size, &last_error);
    CHECK(map);
    return map;
}

static cr_vec2 place_of(const tile *of, size_t sample)
{
    return cr_vec2_step(of->middle, cr_sample_position(of->raster.heightmap, sample), 1);
}

static tile make_tile(craton_context *context, cr_vec2 site, cr_vec2 middle, uint32_t width,
                      uint32_t height, double spacing)
{
    tile made = {.memory = {.context = context}, .middle = middle, .count = (size_t)width * height};
    cr_raster *raster = &made.raster;
    CHECK_OK(cr_heightmap_create(context, width, height, spacing, spacing, &raster->heightmap,
                                 &last_error));
    raster->origin = cr_vec2_step(site, middle, 1);
    raster->water = zeros(&made, 1);
    raster->water_level = zeros(&made, sizeof(float));
    raster->water_distance = zeros(&made, sizeof(float));
    made.maps.channel = zeros(&made, 1);
    made.maps.nearness = zeros(&made, sizeof(float));
    for (size_t i = 0; i < made.count; i++) {
        cr_vec2 at = place_of(&made, i);
        cr_heights(raster->heightmap)[i] = (float)valley_height(at.x, at.z);
    }
    cr_flood_sea(raster, zeros(&made, sizeof(uint32_t)));
    return made;
}

/* About 240 x 420 m. */
static tile make_valley(craton_context *context, cr_vec2 site, double spacing)
{
    return make_tile(context, site, (cr_vec2){0, 0}, 2 * (uint32_t)(120 / spacing) + 1,
                     2 * (uint32_t)(210 / spacing) + 1, spacing);
}

static void release_tile(tile *of)
{
    craton_heightmap_release(of->raster.heightmap);
    cr_scratch_release(&of->memory);
}

/* From a rough line in world metres, which are whole so that they are the same at any site. */
static cr_river shape_river(const tile *valley, double meander, cr_river_style banks)
{
    const cr_raster *raster = &valley->raster;
    cr_river river = cr_river_begin(cr_raster_context(raster), 5);
    for (int z = -180; z <= 200; z += 20) {
        cr_vec2 at = cr_raster_to_world(raster, (cr_vec2){floor(valley_axis(z)), z});
        CHECK_OK(cr_river_add_point(&river, at, 5 + z / 50.0, &last_error));
    }
    cr_river_shape_params params = {.seed = 7, .step = 2.5, .meander = meander, .banks = banks};
    CHECK_OK(cr_shape_river(raster, &(cr_features){0}, NULL, &params, &river, &last_error));
    return river;
}

/* Measures the distances too. */
static craton_mesh *mesh_river(const tile *valley, const cr_river *river)
{
    const cr_raster *raster = &valley->raster;
    cr_water_bodies bodies = cr_water_bodies_begin(cr_raster_context(raster));
    CHECK_OK(cr_river_store(river, &bodies, &last_error));
    cr_features features = cr_water_bodies_features(&bodies);
    CHECK_OK(cr_measure_water_distance(raster, &features, &last_error));
    craton_mesh *mesh = NULL;
    CHECK_OK(cr_mesh_rivers(raster, raster, &features,
                            &(cr_river_mesh_params){.style = &style, .seed = 7}, &mesh,
                            &last_error));
    cr_water_bodies_release(&bodies);
    CHECK(mesh);
    return mesh;
}

static double distance_to_river(const cr_river *river, cr_vec2 at)
{
    double least = HUGE_VAL;
    for (size_t i = 0; i < river->points.count; i++)
        least = CR_MIN(least, cr_vec2_distance(at, cr_river_points(river)[i].at));
    return least;
}

static void check_falls_to_the_sea_over_its_bed(const tile *valley, const cr_river *river)
{
    const cr_raster *raster = &valley->raster;
    const cr_river_point *points = cr_river_points(river);
    size_t last = river->points.count - 1;
    CHECK(last > 130 && river->end == CRATON_RIVER_ENDS_IN_SEA);
    CHECK(points[0].at.z == -180 && points[0].level > 20 && points[last].level == 0);
    for (size_t i = 0; i < last; i++) {
        CHECK(points[i + 1].level <= points[i].level && points[i + 1].width >= points[i].width);
        for (int quarter = 0; quarter < 4; quarter++) {
            cr_vec2 at = cr_vec2_lerp(points[i].at, points[i + 1].at, quarter / 4.0);
            double level = cr_lerp(points[i].level, points[i + 1].level, quarter / 4.0);
            CHECK(cr_raster_height_at(raster, at.x, at.z) < level);
        }
        cr_vec2 at = points[i].at;
        CHECK(raster->water[cr_sample_at(raster->heightmap, at.x, at.z)] != CRATON_WATER_NONE);
        CHECK(points[i].level == 0 || points[i].level < valley_height(at.x, at.z));
    }
}

static void check_land_is_cut_only_near_it(const tile *valley, const cr_river *river)
{
    size_t changed = 0;
    for (size_t i = 0; i < valley->count; i++) {
        cr_vec2 at = place_of(valley, i);
        CHECK(valley->maps.nearness[i] == 0);
        if (cr_heights(valley->raster.heightmap)[i] != (float)valley_height(at.x, at.z)) {
            CHECK(distance_to_river(river, at) < 32);
            changed++;
        }
    }
    CHECK(changed > 500);
}

static void check_mesh_follows_it(const craton_mesh *mesh, const cr_river *river)
{
    const cr_river_point *points = cr_river_points(river);
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    CHECK(mesh->triangle_count >= 8 * (river->points.count - 1));
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *position = positions + 3 * i;
        CHECK(distance_to_river(river, cr_vec2_xz(position)) <
              points[river->points.count - 1].width);
        CHECK((double)position[1] < points[0].level + 0.1);
    }
}

static bool are_equal(const void *a, const void *b, size_t count, size_t item_size)
{
    return memcmp(a, b, count * item_size) == 0;
}

static void check_tiles_are_equal(const tile *a, const tile *b)
{
    CHECK(are_equal(cr_heights(a->raster.heightmap), cr_heights(b->raster.heightmap), a->count, 4));
    CHECK(are_equal(a->raster.water, b->raster.water, a->count, 1));
    CHECK(are_equal(a->raster.water_level, b->raster.water_level, a->count, 4));
    CHECK(are_equal(a->raster.water_distance, b->raster.water_distance, a->count, 4));
    CHECK(are_equal(a->maps.channel, b->maps.channel, a->count, 1));
}

static void check_meshes_are_equal(const craton_mesh *a, const craton_mesh *b)
{
    CHECK(a->vertex_count == b->vertex_count && a->triangle_count == b->triangle_count);
    CHECK(are_equal(cr_mesh_values(a, CRATON_ATTRIBUTE_POSITION),
                    cr_mesh_values(b, CRATON_ATTRIBUTE_POSITION), a->vertex_count, 12));
    CHECK(are_equal(cr_mesh_values(a, CRATON_ATTRIBUTE_COLOR),
                    cr_mesh_values(b, CRATON_ATTRIBUTE_COLOR), a->vertex_count, 16));
    CHECK(are_equal(cr_mesh_indices(a), cr_mesh_indices(b), a->triangle_count, 12));
}

static void test_a_river_is_the_same_far_from_the_origin(craton_context *context)
{
    tile valleys[2] = {make_valley(context, near_site, 2), make_valley(context, far_site, 2)};
    craton_mesh *meshes[2];
    for (size_t i = 0; i < 2; i++) {
        cr_river river = shape_river(&valleys[i], 1, (cr_river_style){0});
        CHECK(river.origin.x == valleys[i].raster.origin.x);
        CHECK(river.origin.z == valleys[i].raster.origin.z);
        cr_carve_river(&valleys[i].raster, &river, valleys[i].maps);
        meshes[i] = mesh_river(&valleys[i], &river);
        check_falls_to_the_sea_over_its_bed(&valleys[i], &river);
        check_land_is_cut_only_near_it(&valleys[i], &river);
        check_mesh_follows_it(meshes[i], &river);
        cr_river_release(&river);
    }
    check_tiles_are_equal(&valleys[0], &valleys[1]);
    check_meshes_are_equal(meshes[0], meshes[1]);
    for (size_t i = 0; i < 2; i++) {
        craton_mesh_release(meshes[i]);
        release_tile(&valleys[i]);
    }
}

static bool is_inside_margin(const tile *of, cr_vec2 at)
{
    double margin = 2 * of->raster.heightmap->spacing_x;
    cr_rect inside = cr_rect_expand(cr_raster_bounds(&of->raster), -margin);
    return cr_rect_contains(inside, cr_vec2_sub(at, of->middle));
}

/* Returns how many of the samples that they share are river. */
static size_t check_overlap_is_equal(const tile *a, const tile *b)
{
    size_t wet = 0;
    for (size_t i = 0; i < a->count; i++) {
        cr_vec2 at = place_of(a, i);
        if (!is_inside_margin(a, at) || !is_inside_margin(b, at))
            continue;
        size_t j = cr_sample_at(b->raster.heightmap, at.x - b->middle.x, at.z - b->middle.z);
        CHECK(cr_heights(a->raster.heightmap)[i] == cr_heights(b->raster.heightmap)[j]);
        CHECK(a->raster.water[i] == b->raster.water[j]);
        CHECK(a->raster.water_level[i] == b->raster.water_level[j]);
        CHECK(a->maps.channel[i] == b->maps.channel[j]);
        wet += a->raster.water[i] == CRATON_WATER_RIVER;
    }
    return wet;
}

/* The river runs in and out of both tiles, and their overlap holds the fall. */
static void test_overlapping_rasters_agree(craton_context *context, double spacing)
{
    tile tiles[] = {
        make_valley(context, far_site, spacing),
        make_tile(context, far_site, (cr_vec2){-7 * spacing, -15 * spacing}, 49, 65, spacing),
        make_tile(context, far_site, (cr_vec2){9.5 * spacing, 20.5 * spacing}, 40, 72, spacing)};
    cr_river river =
        shape_river(&tiles[0], 2, (cr_river_style){.pools = 0.3, .bars = 1, .cut_banks = 1});
    for (size_t i = 0; i < CR_COUNT(tiles); i++)
        cr_carve_river(&tiles[i].raster, &river, tiles[i].maps);
    for (size_t i = 0; i < CR_COUNT(tiles); i++)
        CHECK(check_overlap_is_equal(&tiles[i], &tiles[(i + 1) % CR_COUNT(tiles)]) > 20);

    tile aside = make_tile(context, far_site, (cr_vec2){100, 0}, 9, 33, spacing);
    tile uncarved = make_tile(context, far_site, (cr_vec2){100, 0}, 9, 33, spacing);
    cr_carve_river(&aside.raster, &river, aside.maps);
    check_tiles_are_equal(&aside, &uncarved);

    release_tile(&aside);
    release_tile(&uncarved);
    cr_river_release(&river);
    for (size_t i = 0; i < CR_COUNT(tiles); i++)
        release_tile(&tiles[i]);
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    test_a_river_is_the_same_far_from_the_origin(context);
    test_overlapping_rasters_agree(context, 2);
    test_overlapping_rasters_agree(context, 3);
    finish_context(context);
    return 0;
}
