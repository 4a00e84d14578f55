/* A river is clear at its edges, darker in its pools, and has streaks of foam where it falls
 * steeply. Towards each end it takes on the colour of the water there, and where the two meshes
 * overlap it fades out as the other fades in, so that no join shows. */
#include "water/river_colors.h"

#include "water/river.h"
#include "water/river_bed.h"

typedef struct range {
    double from, to;
} range;

/* Metres. A brook is coloured as if it were this deep, or it would not show from the air. */
static const double min_shown_depth = 0.55;
static const double waterline_depth = 0.06; /* And its edge, which leaves a faint line. */
static const double max_depth_ratio = 1.6;  /* Of a pool to the usual depth. */

static const range rapids_grade = {0.035, 0.3};
static const double max_foam = 0.95;
static const double max_white_share = 0.65, foam_softness = 0.25;

static const range still_fade = {0.5, 6};         /* In widths from the sea or a lake. */
static const range confluence_fade = {0.3, 1.35}; /* In half widths from the trunk's middle. */
enum { CONFLUENCE_POINTS = 24 };

static double ramp(range over, double value)
{
    return cr_smoothstep(over.from, over.to, value);
}

static cr_river_point point_of(const cr_river_painter *painter, const craton_river *river, size_t i)
{
    return cr_river_point_from(&painter->features->river_points[river->first_point + i]);
}

/* The mean of the bed's real depth, which is ragged on a grid, and that of a smooth bed. */
static double shown_depth(const cr_river_painter *painter, cr_river_point point,
                          cr_river_vertex vertex)
{
    const craton_heightmap *ground = painter->raster->heightmap;
    double usual = cr_river_depth(cr_longer_spacing(ground), point.width);
    double real = point.level - cr_map_at(ground, cr_heights(ground), vertex.at.x, vertex.at.z);
    double smooth = 1 - vertex.across * vertex.across;
    double ratio = (cr_clamp(real / usual, 0, max_depth_ratio) + smooth) / 2;
    return smooth > 0 ? ratio * CR_MAX(usual, min_shown_depth) : waterline_depth;
}

static double foam_share(const cr_river_painter *painter, cr_river_vertex vertex)
{
    cr_river_point point = point_of(painter, painter->river, vertex.point);
    cr_river_point before = point_of(painter, painter->river, vertex.point - (vertex.point > 0));
    double grade =
        (before.level - point.level) / CR_MAX(cr_vec2_distance(before.at, point.at), 1e-9);
    double uniform = (double)(vertex.noise >> 40) * 0x1p-24;
    /* The steeper it is, the more of its vertices are white. */
    double steepness = ramp(rapids_grade, grade);
    double white = cr_smoothstep(0, foam_softness, sqrt(steepness) * max_white_share - uniform);
    return painter->style->foam.rapids * max_foam * white * (vertex.across < 1);
}

/* The share of the samples round a place that are sea or lake, by which their mesh fades in. */
static double still_share(const cr_raster *raster, cr_vec2 at)
{
    cr_map_square square = cr_square_at(raster->heightmap, at.x, at.z);
    const uint8_t *north = raster->water + square.north_west;
    const uint8_t *south = north + raster->heightmap->width;
    const double corners[4] = {cr_is_still(north[0]), cr_is_still(north[1]), cr_is_still(south[0]),
                               cr_is_still(south[1])};
    return cr_bilerp(corners, square.east, square.south);
}

/* `end` is the index of the river's point that lies in the sea or the lake. */
static cr_water_color blend_with_still(const cr_river_painter *painter, cr_river_vertex vertex,
                                       cr_water_color color, size_t end, craton_water_kind kind)
{
    const craton_heightmap *ground = painter->raster->heightmap;
    const cr_style_water *style = painter->style;
    cr_river_point point = point_of(painter, painter->river, vertex.point);
    cr_river_point tip = point_of(painter, painter->river, end);
    double away = cr_vec2_distance(tip.at, point.at) / (tip.width + ground->spacing_x);
    if (away >= still_fade.to)
        return color;
    double depth = point.level - cr_map_at(ground, cr_heights(ground), vertex.at.x, vertex.at.z);
    if (!cr_is_frozen(style, kind)) {
        const cr_water_look *look = kind == CRATON_WATER_SEA ? &style->sea_look : &style->lake_look;
        color =
            cr_water_color_lerp(cr_water_depth_color(look, depth), color, ramp(still_fade, away));
    }
    /* So that the two layers together are as opaque as either alone. */
    double whole = (double)(color.alpha / CR_OPAQUE);
    double share = vertex.point == end ? 1 : still_share(painter->raster, vertex.at);
    color.alpha *= (float)((1 - share) / CR_MAX(1 - whole * share, 1e-6));
    return color;
}

/* 0 in the middle of the river that it joins, and 1 clear of it. */
static double clear_of_trunk(const cr_river_painter *painter, cr_vec2 at)
{
    const craton_river *trunk = &painter->features->rivers[painter->river->into];
    double least = HUGE_VAL;
    for (size_t i = 0; i + 1 < trunk->point_count; i++) {
        cr_river_point from = point_of(painter, trunk, i);
        cr_vec2 to = point_of(painter, trunk, i + 1).at;
        cr_vec2 nearest = cr_vec2_lerp(from.at, to, cr_segment_nearest_t(from.at, to, at));
        least = CR_MIN(least, cr_vec2_distance(nearest, at) / (from.width / 2));
    }
    return ramp(confluence_fade, least);
}

static cr_water_color color_in_style(const cr_river_painter *painter, cr_river_vertex vertex)
{
    const craton_river *river = painter->river;
    size_t last = river->point_count - 1;
    double depth = shown_depth(painter, point_of(painter, river, vertex.point), vertex);
    cr_water_color color = cr_water_depth_color(&painter->style->river_look, depth);
    color = cr_water_add_foam(&painter->style->foam, color, foam_share(painter, vertex));
    if (river->out_of >= 0)
        color = blend_with_still(painter, vertex, color, 0, CRATON_WATER_LAKE);
    if (cr_ends_in_still_water(river->end)) {
        bool is_sea = river->end == CRATON_RIVER_ENDS_IN_SEA;
        return blend_with_still(painter, vertex, color, last,
                                is_sea ? CRATON_WATER_SEA : CRATON_WATER_LAKE);
    }
    if (river->end == CRATON_RIVER_ENDS_IN_RIVER && last - vertex.point < CONFLUENCE_POINTS)
        color.alpha *= (float)clear_of_trunk(painter, vertex.at);
    return color;
}

cr_water_color cr_river_color(const cr_river_painter *painter, cr_river_vertex vertex)
{
    if (!painter->mixer.at)
        return color_in_style(painter, vertex);
    cr_water_mix mix =
        painter->mixer.at(painter->mixer.data, cr_raster_to_world(painter->raster, vertex.at));
    cr_river_painter own = *painter;
    own.style = mix.first;
    cr_water_color color = color_in_style(&own, vertex);
    own.style = mix.second;
    return cr_water_color_lerp(color, color_in_style(&own, vertex), mix.share);
}
