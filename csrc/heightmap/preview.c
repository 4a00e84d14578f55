/* A relief map: tints by height, soft light from the north-west, and water. */
#include "core/color.h"
#include "core/maths.h"
#include "core/options.h"
#include "heightmap/resample.h"
#include "heightmap/rescale.h"
#include "heightmap/rows.h"
#include "heightmap/slope.h"

#define OPTIONS craton_heightmap_preview_options
CR_OPTION_TABLE(heightmap_preview, CR_INT(max_size, 1024, 1, 16385),
                CR_OPTIONAL_DOUBLE(exaggeration, 0, 1e9),
                CR_OPTIONAL_DOUBLE(sea_level, -CR_MAX_MAGNITUDE, CR_MAX_MAGNITUDE))
#undef OPTIONS

/* The mean rise over run that automatic exaggeration gives the land. */
#define READABLE_SLOPE 0.5

/* How far the shallows reach from the shore, as a share of the picture's longer side. */
#define SHALLOWS 0.06

static const cr_color_stop land_tints[] = {
    {0.00, {92, 134, 88}},   {0.18, {122, 154, 96}},  {0.38, {170, 178, 116}},
    {0.56, {194, 176, 126}}, {0.74, {166, 140, 112}}, {0.88, {176, 168, 160}},
    {1.00, {246, 246, 244}},
};
static const cr_color_stop sea_tints[] = {
    {0.00, {136, 192, 196}},
    {0.12, {98, 164, 186}},
    {0.45, {66, 126, 166}},
    {1.00, {52, 102, 148}},
};

/* Level ground gets exactly its tint: the warm sun and the cool sky add up to 1. */
static const double sun_strength[3] = {0.60, 0.57, 0.48};

typedef struct relief {
    craton_heightmap *ground; /* One sample for each pixel, at a spacing of 1. */
    cr_height_range land;
    double sea_level;
    double slope_scale;
    float *offshore; /* Pixels to the nearest land. */
    uint8_t *pixels;
} relief;

static double find_sea_level(const craton_heightmap *ground, cr_height_range range)
{
    const float *heights = cr_heights(ground);
    size_t width = ground->width;
    size_t height = ground->height;
    float low = (float)range.low;
    size_t sunk = 0;
    for (size_t x = 0; x < width; x++)
        sunk += (size_t)(heights[x] == low) + (heights[(height - 1) * width + x] == low);
    for (size_t z = 0; z < height; z++)
        sunk += (size_t)(heights[z * width] == low) + (heights[z * width + width - 1] == low);
    /* More than one whole side, which is only the foot of a ramp. */
    bool has_sea =
        range.high > range.low && 2 * sunk >= width + height && sunk > CR_MAX(width, height) + 2;
    return has_sea ? range.low : -HUGE_VAL;
}

static double readable_slope_scale(const relief *map)
{
    const float *height = cr_heights(map->ground);
    double total = 0;
    double count = 0;
    for (uint32_t z = 0; z < map->ground->height; z++) {
        for (uint32_t x = 0; x < map->ground->width; x++, height++) {
            if ((double)*height <= map->sea_level)
                continue;
            cr_ground_gradient rise = cr_heightmap_gradient(map->ground, x, z);
            total += cr_norm(rise.x, rise.z);
            count++;
        }
    }
    return total > 0 ? READABLE_SLOPE * count / total : 1;
}

/* One sweep of a chamfer distance transform. With `way` -1 it runs backwards from `start`. */
static void sweep_distances(float *start, ptrdiff_t way, ptrdiff_t width, ptrdiff_t height)
{
    static const struct {
        ptrdiff_t x, z;
        float length;
    } steps[] = {{-1, 0, 1},       {0, -1, 1},      {-1, -1, 1.414F}, {1, -1, 1.414F},
                 {-2, -1, 2.236F}, {2, -1, 2.236F}, {-1, -2, 2.236F}, {1, -2, 2.236F}};
    for (ptrdiff_t z = 0; z < height; z++) {
        for (ptrdiff_t x = 0; x < width; x++) {
            float *here = start + way * (z * width + x);
            for (size_t i = 0; *here > 0 && i < CR_COUNT(steps); i++) {
                if (x + steps[i].x < 0 || x + steps[i].x >= width || z + steps[i].z < 0)
                    continue;
                float through = here[way * (steps[i].z * width + steps[i].x)] + steps[i].length;
                *here = CR_MIN(*here, through);
            }
        }
    }
}

static void measure_offshore(const relief *map)
{
    const craton_heightmap *ground = map->ground;
    size_t count = cr_heightmap_count(ground);
    for (size_t i = 0; i < count; i++)
        map->offshore[i] = (double)cr_heights(ground)[i] > map->sea_level ? 0 : HUGE_VALF;
    ptrdiff_t width = (ptrdiff_t)ground->width, height = (ptrdiff_t)ground->height;
    sweep_distances(map->offshore, 1, width, height);
    sweep_distances(map->offshore + count - 1, -1, width, height);
}

static cr_color_stop shade_land(const relief *map, uint32_t x, uint32_t z, double height)
{
    double span = map->land.high - map->land.low;
    cr_color_stop color = cr_ramp_at(land_tints, span > 0 ? (height - map->land.low) / span : 0);
    cr_ground_gradient rise = cr_heightmap_gradient(map->ground, x, z);
    double east = rise.x * map->slope_scale;
    double south = rise.z * map->slope_scale;
    double up = 1 / sqrt(1 + east * east + south * south);
    /* Lambert's law with the sun 45 degrees up, as a share of what level ground gets. */
    double facing = (1 + (east + south) * sqrt(0.5)) * up;
    double sun = (facing + sqrt(facing * facing + 0.04)) / (1 + sqrt(1.04));
    double sky = 0.7 + 0.3 * up;
    for (int channel = 0; channel < 3; channel++)
        color.rgb[channel] *= cr_lerp(sky, sun, sun_strength[channel]);
    return color;
}

static void paint_row(const void *data, uint32_t z, uint32_t worker)
{
    (void)worker;
    const relief *map = data;
    double shallows = SHALLOWS * CR_MAX(map->ground->width, map->ground->height);
    for (uint32_t x = 0; x < map->ground->width; x++) {
        size_t i = (size_t)z * map->ground->width + x;
        cr_color_stop color = map->offshore[i] > 0
                                  ? cr_ramp_at(sea_tints, (double)map->offshore[i] / shallows)
                                  : shade_land(map, x, z, (double)cr_heights(map->ground)[i]);
        for (size_t channel = 0; channel < 3; channel++)
            map->pixels[3 * i + channel] = (uint8_t)cr_clamp(color.rgb[channel] + 0.5, 0, 255);
    }
}

/* A pixel for each of the finer samples, unless that makes the picture too large. */
static double metres_per_pixel(const craton_heightmap *source, int32_t max_size)
{
    double longer = CR_MAX(source->width * source->spacing_x, source->height * source->spacing_z);
    double finest = CR_MIN(source->spacing_x, source->spacing_z);
    return CR_MAX(finest, longer / max_size);
}

static uint32_t pixels_along(uint32_t samples, double spacing, double pixel_size)
{
    return (uint32_t)cr_clamp(samples * spacing / pixel_size + 0.5, 1, CRATON_MAX_GRID_SIDE);
}

static craton_status draw(const craton_heightmap *source,
                          const craton_heightmap_preview_options *options, relief *map,
                          craton_buffer **pixels, craton_error *error)
{
    craton_context *context = source->object.context;
    double pixel_size = metres_per_pixel(source, options->max_size);
    uint32_t width = pixels_along(source->width, source->spacing_x, pixel_size);
    uint32_t height = pixels_along(source->height, source->spacing_z, pixel_size);
    CR_TRY(cr_heightmap_create(context, width, height, 1, 1, &map->ground, error));
    CR_TRY(cr_heightmap_resample(source, map->ground, CRATON_INTERPOLATION_BILINEAR, error));
    CR_TRY(cr_buffer_create(context, cr_heightmap_count(map->ground), 3, pixels, error));
    map->pixels = (*pixels)->data;
    map->offshore = cr_allocate(context, cr_heightmap_count(map->ground), sizeof(float), error);
    if (!map->offshore)
        return CRATON_ERROR_MEMORY;

    map->land = cr_heightmap_range(map->ground);
    map->sea_level = options->sea_level == CRATON_AUTO ? find_sea_level(map->ground, map->land)
                                                       : (double)(float)options->sea_level;
    map->land.low = CR_MAX(map->land.low, map->sea_level);
    map->slope_scale = options->exaggeration == CRATON_AUTO ? readable_slope_scale(map)
                                                            : options->exaggeration / pixel_size;
    measure_offshore(map);
    cr_rows rows = cr_rows_begin(context, "shading", height, width);
    return cr_rows_run(&rows, paint_row, map, error);
}

craton_status craton_heightmap_preview(const craton_heightmap *heightmap,
                                       const craton_heightmap_preview_options *options,
                                       uint32_t *width, uint32_t *height, craton_buffer **pixels,
                                       craton_error *error)
{
    CR_REQUIRE_RESULT(pixels, error);
    CR_REQUIRE(width, error);
    CR_REQUIRE(height, error);
    craton_heightmap_preview_options chosen;
    CR_TRY(cr_options_read(&heightmap_preview_table, options, &chosen, error));
    CR_TRY(cr_heightmap_check(heightmap, error));

    relief map = {0};
    craton_status status = draw(heightmap, &chosen, &map, pixels, error);
    if (status == CRATON_OK) {
        *width = map.ground->width;
        *height = map.ground->height;
    } else {
        craton_buffer_release(*pixels);
        *pixels = NULL;
    }
    cr_free(map.offshore);
    craton_heightmap_release(map.ground);
    return status;
}
