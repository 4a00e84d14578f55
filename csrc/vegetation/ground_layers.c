/* A sample keeps only its two heaviest weights, in one byte, so that the map of a whole world is a
 * small PNG. Where people have changed the ground, their materials take the biomes' place. */
#include "vegetation/ground_layers.h"

#include "core/job.h"
#include "mesh/detail_layers.h"

#include <string.h>

enum { CHANNELS = CRATON_MAX_DETAIL_LAYERS, ROWS_PER_TASK = 32 };

/* Out of 255: how much of a sample is worn bare, beside a lane or a road and round a building. */
enum { LANE_WEAR = 120, PLOT_WEAR = 70 };

/* A layer's usual colour is taken from one in so many samples. */
enum { COLOR_STRIDE = 7 };

/* How much more a colour counts towards that where the ground is dry and has the layer alone. */
enum { PURE_WEIGHT = 256 };

typedef struct layer_mapper {
    const cr_raster *raster;
    const int32_t *of_use;
    uint8_t *codes;
} layer_mapper;

/* Gives `material` a `share`, out of 255, from all the others. */
static void cover(uint32_t weights[CHANNELS], int32_t material, uint32_t share)
{
    if (material == CR_NO_GROUND_MATERIAL || share == 0)
        return;
    for (int32_t i = 0; i < CHANNELS; i++)
        weights[i] = weights[i] * (UINT8_MAX - share) / UINT8_MAX + (i == material ? share : 0);
}

static uint8_t code_of(const uint8_t *given, const int32_t *of_use, uint8_t use, uint8_t road)
{
    uint32_t weights[CHANNELS];
    for (size_t i = 0; i < CHANNELS; i++)
        weights[i] = given[i];
    if (use != CRATON_LAND_USE_WILD)
        cover(weights, of_use[use == CRATON_LAND_USE_FIELD ? CR_GROUND_FIELD : CR_GROUND_GREEN],
              UINT8_MAX);
    uint32_t wear = use == CRATON_LAND_USE_PLOT ? PLOT_WEAR : 0;
    wear = use == CRATON_LAND_USE_LANE ? LANE_WEAR
                                       : CR_MAX(wear, road * (uint32_t)LANE_WEAR / UINT8_MAX);
    cover(weights, of_use[CR_GROUND_PAVING], wear);

    uint32_t most = 0; /* Weights, with their channel in the low bits. */
    uint32_t next = 0;
    for (uint32_t i = 0; i < CHANNELS; i++) {
        uint32_t key = weights[i] * CHANNELS + i;
        uint32_t lesser = CR_MIN(most, key);
        next = CR_MAX(next, lesser);
        most = CR_MAX(most, key);
    }
    uint32_t both = CR_MAX(most / CHANNELS + next / CHANNELS, 1);
    uint32_t steps = (CR_LAYER_SHARE_STEPS * (next / CHANNELS) + both / 2) / both;
    return cr_pack_layer_pair((cr_layer_pair){most % CHANNELS, next % CHANNELS, steps});
}

static craton_status map_band(void *data, size_t index, uint32_t worker, craton_error *error)
{
    (void)worker, (void)error;
    const layer_mapper *work = data;
    const cr_raster *raster = work->raster;
    size_t band = ROWS_PER_TASK * (size_t)raster->heightmap->width;
    size_t end = CR_MIN((index + 1) * band, cr_heightmap_count(raster->heightmap));
    bool was_wild = false;
    for (size_t i = index * band; i < end; i++) {
        const uint8_t *weights = raster->weights + CHANNELS * i;
        uint8_t use = raster->land_use ? raster->land_use[i] : (uint8_t)CRATON_LAND_USE_WILD;
        uint8_t road = raster->road_mask ? raster->road_mask[i] : 0;
        bool is_wild = use == CRATON_LAND_USE_WILD && road == 0;
        bool is_same = is_wild && was_wild && memcmp(weights, weights - CHANNELS, CHANNELS) == 0;
        work->codes[i] = is_same ? work->codes[i - 1] : code_of(weights, work->of_use, use, road);
        was_wild = is_wild;
    }
    return CRATON_OK;
}

/* The mean colour where each layer is the heaviest. */
static void find_colors(const layer_mapper *work, const uint8_t *colors, uint32_t found[CHANNELS])
{
    uint64_t sums[CHANNELS][4] = {{0}};
    for (size_t i = 0; i < cr_heightmap_count(work->raster->heightmap); i += COLOR_STRIDE) {
        cr_layer_pair pair = cr_unpack_layer_pair(work->codes[i]);
        uint64_t weight = pair.steps == 0 && !cr_is_wet(work->raster, i) ? PURE_WEIGHT : 1;
        for (size_t k = 0; k < 4; k++)
            sums[pair.first][k] += weight * (k < 3 ? colors[3 * i + k] : 1);
    }
    for (size_t i = 0; i < CHANNELS; i++) {
        found[i] = 0;
        for (size_t k = 0; k < 3; k++)
            found[i] = found[i] << 8 | (uint32_t)(sums[i][3] ? sums[i][k] / sums[i][3] : 0x80);
    }
}

typedef struct texture_maker {
    craton_context *context;
    const cr_style_materials *materials;
    craton_image_texture *textures[CHANNELS];
} texture_maker;

static craton_status make_texture(void *data, size_t index, uint32_t worker, craton_error *error)
{
    (void)worker;
    texture_maker *work = data;
    return cr_ground_material_texture(work->context, &work->materials->items[index],
                                      &work->textures[index], error);
}

static craton_status add_layers(const cr_style_materials *materials,
                                const uint32_t colors[CHANNELS], craton_pbr_material *ground,
                                craton_error *error)
{
    texture_maker work = {.context = ground->object.context, .materials = materials};
    cr_job job = cr_job_begin(work.context, "texturing the ground", materials->count);
    craton_status status = cr_job_run(&job, materials->count, make_texture, &work, error);
    for (size_t i = 0; i < materials->count; i++) {
        craton_detail_layer_options layer = materials->items[i].layer;
        layer.color = colors[i];
        if (status == CRATON_OK)
            status = cr_material_add_layer(ground, work.textures[i], &layer, error);
        craton_image_texture_release(work.textures[i]);
    }
    return status;
}

static craton_status make_map(layer_mapper *work, craton_image_texture **map, craton_error *error)
{
    craton_context *context = cr_raster_context(work->raster);
    const craton_heightmap *grid = work->raster->heightmap;
    size_t tasks = cr_divide_up(grid->height, ROWS_PER_TASK);
    cr_job job = cr_job_begin(context, "mapping the ground's materials", tasks);
    CR_TRY(cr_job_run(&job, tasks, map_band, work, error));
    cr_picture picture = {work->codes, grid->width, grid->height, 1, 8};
    return cr_texture_from_picture(context, "layer_map", picture, map, error);
}

static craton_status fill_material(layer_mapper *work, const uint8_t *colors,
                                   const cr_style_materials *materials, craton_pbr_material *ground,
                                   craton_error *error)
{
    craton_image_texture *map = NULL;
    CR_TRY(make_map(work, &map, error));
    uint32_t usual[CHANNELS];
    find_colors(work, colors, usual);
    craton_status status = add_layers(materials, usual, ground, error);
    if (status == CRATON_OK)
        status = cr_material_set_layer_map(ground, map, error);
    craton_image_texture_release(map);
    return status;
}

craton_status cr_make_ground_material(const cr_raster *raster, const uint8_t *colors,
                                      const cr_style_materials *materials,
                                      craton_pbr_material **ground, craton_error *error)
{
    craton_context *context = cr_raster_context(raster);
    CR_TRY(craton_pbr_material_create(context, "ground", NULL, NULL, ground, error));
    layer_mapper work = {.raster = raster, .of_use = materials->of_use};
    work.codes = cr_allocate(context, cr_heightmap_count(raster->heightmap), 1, error);
    craton_status status =
        work.codes ? fill_material(&work, colors, materials, *ground, error) : CRATON_ERROR_MEMORY;
    cr_free(work.codes);
    return cr_material_hand_over(status, *ground, ground);
}

/* The mean of the middle colours of the biomes that have a material. */
static uint32_t color_in_biomes(const cr_style_biomes *biomes, size_t material)
{
    double sum[3] = {0, 0, 0};
    double total = 0;
    for (const cr_biome *biome = biomes->items; biome < biomes->items + biomes->count; biome++) {
        if (!memchr(biome->materials, (int)material, biome->material_count))
            continue;
        double weight = biome->material_count == 1 && !biome->underwater ? PURE_WEIGHT : 1;
        cr_add_biome_color(biome, 0.5, weight, sum);
        total += weight;
    }
    uint32_t color = 0;
    for (size_t k = 0; k < 3; k++)
        color = color << 8 | (total > 0 ? (uint32_t)(sum[k] / total) : 0x80);
    return color;
}

craton_status cr_make_ground_layers(craton_context *context, const cr_style_materials *materials,
                                    const cr_style_biomes *biomes, craton_pbr_material **layers,
                                    craton_error *error)
{
    uint32_t usual[CHANNELS] = {0};
    for (size_t i = 0; i < materials->count; i++)
        usual[i] = color_in_biomes(biomes, i);
    CR_TRY(craton_pbr_material_create(context, "ground", NULL, NULL, layers, error));
    return cr_material_hand_over(add_layers(materials, usual, *layers, error), *layers, layers);
}

craton_status cr_map_ground_layers(const cr_raster *raster, const cr_style_materials *materials,
                                   const craton_pbr_material *layers, craton_pbr_material **ground,
                                   craton_error *error)
{
    layer_mapper work = {.raster = raster, .of_use = materials->of_use};
    work.codes =
        cr_allocate(cr_raster_context(raster), cr_heightmap_count(raster->heightmap), 1, error);
    craton_image_texture *map = NULL;
    craton_status status = work.codes ? make_map(&work, &map, error) : CRATON_ERROR_MEMORY;
    cr_free(work.codes);
    if (status == CRATON_OK)
        status = craton_pbr_material_with_layer_map(layers, map, ground, error);
    craton_image_texture_release(map);
    return status;
}

craton_status cr_make_use_material(const craton_pbr_material *ground,
                                   const cr_style_materials *materials, cr_ground_use use,
                                   craton_pbr_material **material, craton_error *error)
{
    *material = NULL;
    int32_t index = materials->of_use[use];
    if (index == CR_NO_GROUND_MATERIAL)
        return CRATON_OK;
    craton_detail_layer_options layer = ground->layers[index];
    layer.tint = use == CR_GROUND_PAVING ? layer.tint : 1;
    CR_TRY(craton_pbr_material_create(ground->object.context, cr_ground_use_names[use], NULL, NULL,
                                      material, error));
    craton_status status = cr_material_add_layer(
        *material, ground->textures[CR_SLOT_FIRST_LAYER + index], &layer, error);
    return cr_material_hand_over(status, *material, material);
}
