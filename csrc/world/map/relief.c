#include "world/map/relief.h"

#include "core/color.h"
#include "heightmap/rescale.h"
#include "heightmap/rows.h"
#include "heightmap/slope.h"
#include "water/colors.h"
#include "world/map/overview.h"

/* The mean rise over run that automatic exaggeration gives the land. */
static const double readable_slope = 0.4;
static const double exaggeration_limits[2] = {0.5, 6};
enum { SLOPE_STRIDE = 3 }; /* Samples between those that the mean is taken from. */

static const double paper[3] = {250, 244, 226};

/* The share of the paper's colour that shows through water, at the shore and in the depths. */
static const double shore_wash = 0.27, deep_wash = 0.13;

/* By share of the relief, for a world with no biomes. */
static const cr_color_stop bare_tints[] = {{0, {116, 148, 92}},
                                           {0.3, {158, 170, 110}},
                                           {0.6, {186, 170, 126}},
                                           {0.85, {170, 158, 144}},
                                           {1, {232, 230, 226}}};

typedef struct relief {
    const cr_canvas *canvas;
    cr_raster raster;
    const cr_style_water *water;
    const uint8_t *colors;
    cr_height_range land;
    double exaggeration;
} relief;

static double readable_exaggeration(const craton_heightmap *ground, double foot)
{
    double total = 0;
    double count = 0;
    for (uint32_t z = 0; z < ground->height; z += SLOPE_STRIDE) {
        for (uint32_t x = 0; x < ground->width; x += SLOPE_STRIDE) {
            if ((double)cr_heights(ground)[(size_t)z * ground->width + x] <= foot)
                continue;
            cr_ground_gradient rise = cr_heightmap_gradient(ground, x, z);
            total += cr_norm(rise.x, rise.z);
            count++;
        }
    }
    return total > 0 ? cr_clamp(readable_slope * count / total, exaggeration_limits[0],
                                exaggeration_limits[1])
                     : 1;
}

typedef struct ground_point {
    double height;
    cr_ground_gradient rise;
    cr_color_stop color;
} ground_point;

static ground_point ground_at(const relief *map, double x, double z)
{
    const craton_heightmap *ground = map->raster.heightmap;
    cr_map_square square = cr_square_at(ground, x, z);
    uint32_t left = (uint32_t)(square.north_west % ground->width);
    uint32_t top = (uint32_t)(square.north_west / ground->width);
    ground_point here = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t east = left + corner % 2;
        uint32_t south = top + corner / 2;
        size_t i = (size_t)south * ground->width + east;
        double share = (corner % 2 ? square.east : 1 - square.east) *
                       (corner / 2 ? square.south : 1 - square.south);
        cr_ground_gradient rise = cr_heightmap_gradient(ground, east, south);
        here.height += share * (double)cr_heights(ground)[i];
        here.rise.x += share * rise.x;
        here.rise.z += share * rise.z;
        for (size_t channel = 0; map->colors && channel < 3; channel++)
            here.color.rgb[channel] += share * map->colors[3 * i + channel];
    }
    double span = map->land.high - map->land.low;
    if (!map->colors)
        here.color = cr_ramp_at(bare_tints, span > 0 ? (here.height - map->land.low) / span : 0);
    return here;
}

/* Lambert's law with the sun in the north-west, softened, as a share of what level ground gets. */
static double light_on(cr_ground_gradient rise, double exaggeration)
{
    double east = rise.x * exaggeration;
    double south = rise.z * exaggeration;
    double up = 1 / sqrt(1 + east * east + south * south);
    double facing = (1 + 0.95 * east + 0.75 * south) * up;
    double sun = (facing + sqrt(facing * facing + 0.09)) / (1 + sqrt(1.09));
    return 0.5 * sun + 0.5 * (0.85 + 0.15 * up);
}

static cr_color_stop washed(cr_water_color color, double share)
{
    return (cr_color_stop){.rgb = {cr_lerp((double)color.red, paper[0], share),
                                   cr_lerp((double)color.green, paper[1], share),
                                   cr_lerp((double)color.blue, paper[2], share)}};
}

static cr_color_stop water_tint(const cr_style_water *style, bool is_sea, double depth)
{
    if (!is_sea && style->lakes.frozen)
        return washed(cr_opaque_water_color(style->ice.color), 0);
    const cr_water_look *look = is_sea ? &style->sea_look : &style->lake_look;
    return washed(cr_water_depth_color(look, depth),
                  cr_lerp(shore_wash, deep_wash, cr_clamp(depth / style->sea_look.depth, 0, 1)));
}

uint32_t cr_map_river_color(const craton_world *world)
{
    const cr_style_water *style = world->style->water;
    cr_color_stop tint = water_tint(style, true, style->sea_look.depth / 4);
    return (uint32_t)tint.rgb[0] << 16 | (uint32_t)tint.rgb[1] << 8 | (uint32_t)tint.rgb[2];
}

static void paint_row(const void *data, uint32_t row, uint32_t worker)
{
    (void)worker;
    /* Sunlight is warm and shade is cool. */
    static const double contrast[3] = {1.03, 1, 0.93};
    const relief *map = data;
    const cr_canvas *canvas = map->canvas;
    double z = cr_canvas_z(canvas, row);
    for (uint32_t column = 0; column < canvas->width; column++) {
        size_t i = (size_t)row * canvas->width + column;
        double x = cr_canvas_x(canvas, column);
        ground_point here = ground_at(map, x, z);
        double light = light_on(here.rise, map->exaggeration);
        double level = cr_still_water_at(&map->raster, x, z);
        double depth = level - here.height;
        double slope = cr_norm(here.rise.x, here.rise.z);
        /* The shore is anti-aliased by how far the ground falls across the pixel. */
        double wet = cr_clamp(0.5 + depth / (slope * canvas->step_x + 1e-6), 0, 1);
        cr_color_stop water = {0};
        if (wet > 0)
            water = water_tint(map->water, (float)level == (float)map->raster.sea_level, depth);
        for (size_t channel = 0; channel < 3; channel++) {
            double land = cr_lerp(here.color.rgb[channel], paper[channel], 0.1) *
                          cr_lerp(1, light, contrast[channel]);
            double mixed = cr_lerp(land, water.rgb[channel] * cr_lerp(1, light, 0.1), wet);
            double shoreline = 1 - 0.7 * wet * (1 - wet);
            canvas->pixels[3 * i + channel] = (uint8_t)cr_clamp(mixed * shoreline + 0.5, 0, 255);
        }
        canvas->light[i] = (uint8_t)cr_clamp(128 * light, 0, 255);
        canvas->water_cover[i] = (uint8_t)(255 * wet);
    }
}

craton_status cr_draw_relief(const craton_world *world, const cr_canvas *canvas,
                             double exaggeration, craton_error *error)
{
    relief map = {canvas,
                  cr_world_raster(world),
                  world->style->water,
                  cr_world_items(world, CRATON_WORLD_COLORS),
                  cr_heightmap_range(world->heightmap),
                  exaggeration};
    if (!map.colors)
        map.colors = cr_world_items(world, CRATON_WORLD_BIOME_COLORS);
    if (cr_world_has_sea(world))
        map.land.low = CR_MAX(map.land.low, world->sea_level);
    if (exaggeration == CRATON_AUTO)
        map.exaggeration = readable_exaggeration(world->heightmap, map.land.low);
    cr_rows rows = cr_rows_begin(world->object.context, "drawing the map", canvas->height,
                                 4 * (size_t)canvas->width);
    cr_scratch work = {.context = world->object.context};
    craton_status status = cr_generalize_colors(world, &work, &map.colors, error);
    if (status == CRATON_OK)
        status = cr_rows_run(&rows, paint_row, &map, error);
    cr_scratch_release(&work);
    return status;
}
