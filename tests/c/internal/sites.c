/* A site's inputs between samples, on a tilted plane a billion metres out. */
#include "style/rule_set.h"

#include "../check.h"

enum { SIDE = 65, SPACING = 4, SAMPLES = SIDE * SIDE, POINTS = 300, ROAD_POINTS = 257 };
enum { HEIGHT, SLOPE, TO_ROAD, TO_VILLAGE, BIOME, MATERIAL, RULES };

static const cr_vec2 far_out = {1e9, -1e9};
static const craton_settlement village = {{-40, 0, 30}, .radius = 25};
static const double road_x = 50.5, road_width = 6;

static cr_rule input_rule(craton_context *context, cr_site_input input)
{
    cr_node node = cr_node_of(CR_NODE_INPUT);
    node.input_id = input;
    CHECK_OK(cr_node_set_name(context, &node, "input", &last_error));
    craton_field *field = NULL;
    CHECK_OK(cr_field_create(context, &node, &field, &last_error));
    craton_buffer_release(node.data);
    return (cr_rule){.field = field};
}

/* Biome 3 and material 2 lie to the east of the middle. */
static void fill_site(craton_context *context, cr_site *site)
{
    static uint8_t biomes[SAMPLES];
    static uint8_t weights[SAMPLES * CRATON_TEXTURE_COUNT];
    static craton_waypoint road[ROAD_POINTS];
    site->raster = (cr_raster){
        .origin = far_out, .sea_level = CRATON_AUTO, .biomes = biomes, .weights = weights};
    CHECK_OK(craton_heightmap_create(context, NULL, SIDE, SIDE, SPACING, SPACING,
                                     &site->raster.heightmap, &last_error));
    for (size_t i = 0; i < SAMPLES; i++) {
        cr_vec2 at = cr_sample_position(site->raster.heightmap, i);
        cr_heights(site->raster.heightmap)[i] = (float)(0.6 * at.x - 0.8 * at.z);
        biomes[i] = at.x > 0 ? 3 : 1;
        weights[i * CRATON_TEXTURE_COUNT + 2] = at.x > 0 ? 51 : 0;
    }
    for (int i = 0; i < ROAD_POINTS; i++)
        road[i] =
            (craton_waypoint){{(float)road_x, 0, (float)(i - 128)}, .width = (float)road_width};
    site->features = (cr_features){.villages = &village,
                                   .village_count = 1,
                                   .road_points = road,
                                   .road_point_count = ROAD_POINTS};
}

static void check_values(cr_vec2 at, const float *values)
{
    double east = cr_clamp(at.x / (double)SPACING, 0, 1);
    double to_village = cr_vec2_distance(at, cr_vec2_xz(village.position)) - (double)village.radius;
    CHECK(fabs((double)values[HEIGHT] - (0.6 * at.x - 0.8 * at.z)) < 1e-3);
    CHECK(fabs((double)values[SLOPE] - CR_PI / 4) < 1e-4);
    CHECK(fabs((double)values[TO_ROAD] - CR_MAX(fabs(at.x - road_x) - road_width / 2, 0)) < 1.01);
    CHECK(fabs((double)values[TO_VILLAGE] - CR_MAX(to_village, 0)) < 1e-3);
    CHECK(fabs((double)values[BIOME] - east) < 1e-5);
    CHECK(fabs((double)values[MATERIAL] - 0.2 * east) < 1e-5);
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    cr_scratch work = {.context = context};
    cr_site site = {.pattern_scale = 1, .work = &work};
    fill_site(context, &site);
    const cr_site_input inputs[RULES] = {CR_INPUT_HEIGHT,     CR_INPUT_SLOPE,
                                         CR_INPUT_TO_ROAD,    CR_INPUT_TO_VILLAGE,
                                         CR_INPUT_BIOME + 3U, CR_INPUT_MATERIAL + 2U};
    cr_rule rules[RULES];
    for (size_t i = 0; i < RULES; i++)
        rules[i] = input_rule(context, inputs[i]);
    cr_rule_set set;
    CHECK_OK(cr_rule_set_compile(&site, rules, RULES, 2, &set, &last_error));
    for (cr_measure map = 0; map < CR_SITE_MAP_COUNT; map++)
        CHECK((site.maps[map] != NULL) == (map == CR_MEASURE_TO_ROAD));

    cr_vec2 points[POINTS];
    float values[POINTS][RULES];
    for (int i = 0; i < POINTS; i++)
        points[i] = (cr_vec2){far_out.x + 0.83 * i - 125, far_out.z + 120 * craton_sin(i)};
    CHECK_OK(cr_rule_set_at(&set, 1, points, POINTS, (float *)values, &last_error));
    for (size_t i = 0; i < POINTS; i++)
        check_values(cr_raster_to_local(&site.raster, points[i]), values[i]);

    cr_rule_set_release(&set);
    for (size_t i = 0; i < RULES; i++)
        craton_field_release(rules[i].field);
    craton_heightmap_release(site.raster.heightmap);
    cr_scratch_release(&work);
    finish_context(context);
    return 0;
}
