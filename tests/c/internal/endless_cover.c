/* An endless world's cover, props and plants, at every LOD that has them. */
#include "../check.h"

#include "endless/cover.h"
#include "endless/ground.h"
#include "endless/styles.h"
#include "mesh/mesh.h"
#include "props/far_tree.h"

#include <math.h>

enum { SEED = 5, SIDE = 72, COUNT = SIDE * SIDE };

static cr_vec2 middle;

/* Land round `middle`. The sea beyond it is quick to make. */
static craton_status make_sea(craton_context *context, craton_field **sea)
{
    craton_field *parts[2] = {0};
    craton_status status = craton_field_distance(context, (double[]){middle.x, middle.z}, 1, 2,
                                                 &parts[0], &last_error);
    if (status == CRATON_OK)
        status = craton_field_constant(context, 1200, &parts[1], &last_error);
    if (status == CRATON_OK)
        status = craton_field_apply(CRATON_OPERATION_SUBTRACT, (const craton_field *const *)parts,
                                    2, sea, &last_error);
    craton_field_release(parts[0]);
    craton_field_release(parts[1]);
    return status;
}

static craton_status make_island(craton_context *context, craton_styles styles, int32_t cache_size,
                                 const craton_guides *guides, craton_endless_world **world)
{
    craton_field *sea = NULL;
    craton_field *uplift = NULL;
    TRY(make_sea(context, &sea));
    craton_status status = craton_field_constant(context, 0.03, &uplift, &last_error);
    craton_endless_options options;
    craton_endless_options_init(&options, sizeof options);
    options.seed = SEED;
    options.style = styles;
    options.cache_size = cache_size;
    options.guides = guides;
    options.sea = sea;
    options.uplift = uplift;
    if (status == CRATON_OK)
        status = craton_endless_world_create(context, &options, world, &last_error);
    craton_field_release(sea);
    craton_field_release(uplift);
    return status;
}

/* A corner of four tiles where the two styles are about even. */
static cr_vec2 find_border(craton_context *context, craton_styles styles, double from)
{
    craton_endless_world *world = NULL;
    CHECK_OK(make_island(context, styles, 0, NULL, &world));
    cr_vec2 at = {384 * floor(from / 384), 0};
    while (fabs(cr_style_mix_at(world, at).next - 0.5) > 0.15)
        at.x -= 384;
    craton_endless_world_release(world);
    return at;
}

typedef struct maps {
    cr_window window;
    uint8_t biomes[COUNT], moisture[COUNT], weights[COUNT][CRATON_TEXTURE_COUNT];
    uint8_t biome_colors[COUNT][3], colors[COUNT][3];
} maps;

static void read_maps(cr_query *query, cr_window window, maps *read)
{
    read->window = window;
    cr_raster raster = {.biomes = read->biomes,
                        .moisture = read->moisture,
                        .weights = (uint8_t *)read->weights,
                        .biome_colors = (uint8_t *)read->biome_colors};
    CHECK_OK(cr_read_cover(query, window, &raster));
    CHECK_OK(cr_read_ground_colors(query, window, (uint8_t *)read->colors));
}

static void check_part(const maps *whole, const maps *part)
{
    cr_cell_box box = part->window.box;
    for (size_t i = 0; i < cr_box_count(box); i++) {
        size_t at = cr_box_index(whole->window.box, box.left + (int64_t)(i % box.columns),
                                 box.top + (int64_t)(i / box.columns));
        CHECK(part->biomes[i] == whole->biomes[at] && part->moisture[i] == whole->moisture[at]);
        CHECK(memcmp(part->weights[i], whole->weights[at], CRATON_TEXTURE_COUNT) == 0);
        CHECK(memcmp(part->biome_colors[i], whole->biome_colors[at], 3) == 0);
        CHECK(memcmp(part->colors[i], whole->colors[at], 3) == 0);
        int total = 0;
        for (size_t k = 0; k < CRATON_TEXTURE_COUNT; k++)
            total += part->weights[i][k];
        CHECK(total == UINT8_MAX);
    }
}

/* `other` is a query on an equal world that keeps nothing, and is asked in another order. */
static void check_windows(cr_query *query, cr_query *other, cr_vec2 at, craton_random *random)
{
    static maps wholes[4];
    static maps part;
    for (uint32_t lod = 0; lod < CR_COUNT(wholes); lod++) {
        cr_cell_box box = cr_window_over(cr_rect_around(at, 0), lod).box;
        box = (cr_cell_box){box.left - SIDE / 2, box.top - SIDE / 2, SIDE, SIDE};
        read_maps(query, (cr_window){box, lod}, &wholes[lod]);
    }
    for (size_t i = 0; i < 16; i++) {
        const maps *whole = &wholes[3 - i % 4];
        cr_window window = whole->window;
        window.box.left += (uint32_t)craton_random_below(random, SIDE / 2);
        window.box.top += (uint32_t)craton_random_below(random, SIDE / 2);
        window.box.columns = 2 + (uint32_t)craton_random_below(random, SIDE / 2 - 1);
        window.box.rows = 2 + (uint32_t)craton_random_below(random, SIDE / 2 - 1);
        read_maps(other, window, &part);
        check_part(whole, &part);
    }
}

static const cr_endless_plant *find_plant(const cr_list *plants, cr_vec2 at)
{
    const cr_endless_plant *found = NULL;
    for (size_t i = 0; i < plants->count; i++) {
        const cr_endless_plant *plant = (const cr_endless_plant *)plants->items + i;
        if (plant->at.x == at.x && plant->at.z == at.z) {
            CHECK(!found);
            found = plant;
        }
    }
    return found;
}

static void check_plants(cr_query *query, cr_query *other, cr_vec2 at, craton_random *random)
{
    cr_rect area = cr_rect_around(at, 180);
    cr_list whole = CR_LIST(query->context, cr_endless_plant);
    cr_list parts = CR_LIST(query->context, cr_endless_plant);
    CHECK_OK(cr_find_plants(query, area, 0, at, &whole));
    double cut = cr_between(random, area.west, area.east);
    CHECK_OK(
        cr_find_plants(other, (cr_rect){cut, area.north, area.east, area.south}, 0, at, &parts));
    CHECK_OK(
        cr_find_plants(other, (cr_rect){area.west, area.north, cut, area.south}, 0, at, &parts));
    CHECK(whole.count > 50 && parts.count == whole.count);
    for (size_t i = 0; i < parts.count; i++) {
        const cr_endless_plant *plant = (const cr_endless_plant *)parts.items + i;
        const cr_endless_plant *same = find_plant(&whole, plant->at);
        CHECK(same && same->species == plant->species && same->variant == plant->variant);
        CHECK(memcmp((const char *)&same->instance, (const char *)&plant->instance,
                     sizeof same->instance) == 0);
    }
    /* So that little pops as the player comes near. */
    for (uint32_t lod = 1; lod <= CR_LAST_PLANT_LOD; lod++) {
        parts.count = 0;
        CHECK_OK(cr_find_plants(query, area, lod, at, &parts));
        size_t true_count = 0;
        for (size_t i = 0; i < parts.count; i++)
            true_count += find_plant(&whole, ((const cr_endless_plant *)parts.items)[i].at) != NULL;
        CHECK(parts.count > 0 && (double)true_count > 0.7 * (double)parts.count);
    }
    cr_list_release(&whole);
    cr_list_release(&parts);
}

static void test_any_order(craton_context *context, craton_styles styles, double from)
{
    craton_endless_world *world = NULL;
    craton_endless_world *forgetful = NULL;
    middle = find_border(context, styles, from);
    CHECK_OK(make_island(context, styles, 256, NULL, &world));
    CHECK_OK(make_island(context, styles, 0, NULL, &forgetful));
    craton_random random = cr_stream(SEED, "windows", 0);
    cr_query query = cr_query_begin(world, &last_error);
    cr_query other = cr_query_begin(forgetful, &last_error);
    check_windows(&query, &other, middle, &random);
    cr_query_end(&other);
    check_plants(&query, &other, middle, &random);
    cr_query_end(&query);
    cr_query_end(&other);
    craton_endless_world_release(world);
    craton_endless_world_release(forgetful);
}

static cr_point extent_of(const craton_mesh *mesh)
{
    cr_point most = {0};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        cr_point at = cr_point_in(cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION), i);
        most = (cr_point){CR_MAX(most.x, cr_norm(at.x, at.z)), CR_MAX(most.y, at.y), 0};
    }
    return most;
}

static void test_far_trees_keep_their_size(craton_context *context, const craton_style *style)
{
    for (size_t i = 0; i < style->plants->count; i++) {
        const cr_shape *shape = &style->plants->species[i].shape;
        if (style->plants->species[i].kind != CR_PLANT_TREE)
            continue;
        cr_prop tree = {0};
        CHECK_OK(cr_build_shape(context, shape, SEED, 0, &tree, &last_error));
        cr_point whole = extent_of(tree.mesh);
        CHECK_OK(cr_replace_with_far_tree(&tree.mesh, shape->foot_radius, 0, &last_error));
        cr_point simple = extent_of(tree.mesh);
        CHECK(tree.mesh->triangle_count <= 23 && fabs(simple.y - whole.y) < 0.01);
        CHECK(simple.x > 0.5 * whole.x && simple.x < 1.1 * whole.x);
        craton_mesh_release(tree.mesh);
    }
}

static craton_endless_world *painted;
static const cr_rect painted_tile = {12, 12, 372, 372};

/* The ground is read first, so that most faults strike the cover. */
static craton_status begin_painted(craton_context *context)
{
    const double outline[] = {0, 0, 600, 0, 0, 600};
    craton_paint_guide_options paints[2];
    craton_guide items[2];
    for (size_t i = 0; i < 2; i++) {
        craton_paint_guide_options_init(&paints[i], sizeof paints[i]);
        paints[i].name = i ? "oak" : "heath";
        paints[i].outline = (craton_list){outline, 3};
        items[i] = (craton_guide){.kind = CRATON_GUIDE_PAINT, .options = &paints[i]};
    }
    craton_guides *guides = NULL;
    CHECK_OK(craton_guides_create(context, items, 2, &guides, &last_error));
    const craton_style *style = lasting_style();
    middle = (cr_vec2){0};
    CHECK_OK(make_island(context, (craton_styles){&style, 1}, 256, guides, &painted));
    craton_guides_release(guides);
    cr_query query = cr_query_begin(painted, &last_error);
    for (uint32_t lod = 1; lod <= 4; lod++) {
        cr_raster raster;
        cr_window window = cr_window_over(cr_rect_around(middle, lod < 3 ? 700 : 3000), lod);
        CHECK_OK(cr_window_raster(&query, window, &raster));
        CHECK_OK(cr_read_ground(&query, window, &raster));
        craton_heightmap_release(raster.heightmap);
    }
    cr_query_end(&query);
    return CRATON_OK;
}

static craton_status read_painted(craton_context *context)
{
    static uint8_t colors[COUNT][3];
    craton_scene *scene = NULL;
    TRY(craton_scene_create(context, &scene, &last_error));
    cr_query query = cr_query_begin(painted, &last_error);
    cr_window window = cr_window_over(painted_tile, CR_LAST_PROP_LOD);
    craton_status status = cr_add_endless_props(&query, window, middle, scene);
    if (status == CRATON_OK)
        status = cr_add_endless_plants(&query, window, middle, scene);
    if (status == CRATON_OK)
        status = cr_read_ground_colors(&query, cr_window_over(painted_tile, 2), (uint8_t *)colors);
    cr_query_end(&query);
    craton_scene_release(scene);
    return status;
}

static craton_status end_painted(craton_context *context)
{
    (void)context;
    craton_endless_world_release(painted);
    return CRATON_OK;
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    craton_style *tropical = NULL;
    CHECK_OK(craton_style_builtin(context, "tropical", &tropical, &last_error));
    const craton_style *items[] = {lasting_style(), tropical};
    test_far_trees_keep_their_size(context, items[0]);
    test_far_trees_keep_their_size(context, items[1]);
    test_any_order(context, (craton_styles){items, 2}, 0.999 * (double)CRATON_MAX_ENDLESS_DISTANCE);
    craton_style_release(tropical);
    check_survives_retries(begin_painted, read_painted, end_painted, 7);
    finish_context(context);
    return 0;
}
