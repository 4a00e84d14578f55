/* Each floe is a cell of the Voronoi diagram of a jittered lattice, so no two overlap: a square,
 * clipped by the bisectors between its site and those round it. The deeper the water, the more
 * cells are left out, and the more the rest shrink. A slab has a bevel that runs under the
 * surface, gentle enough to walk up. */
#include "water/floes.h"

#include "field/patch_noise.h"
#include "water/mesh_builder.h"

enum { NEIGHBOR_RINGS = 2, MAX_CORNERS = 4 + 24 };

static const double jitter = 0.44; /* Of a lattice cell. */

/* Metres. */
static const double heights[2] = {0.14, 0.3}; /* Of a top over the sea. */
static const double draft = 0.1;              /* Of a bevel's foot under it. */
static const double bevel_width = 0.6;
static const double min_inner_radius = 0.85;
static const double crack_width = 0.1;

static const double chip_shares[2] = {0.04, 0.46}; /* Of a side, at each end. */
static const double least_wear = 0.55;             /* Of that range, in the pack. */
static const double snow_cover = 0.6;              /* The least on a top. */
static const double min_scale = 0.35;              /* Of a floe in open water. */
static const double lead_size = 9;   /* In floes, of the patches of open water and pack. */
static const double min_side = 0.08; /* In floes. A shorter side is dropped. */

enum { X_DRAW, Z_DRAW, KEEP_DRAW, SCALE_DRAW, HEIGHT_DRAW, CHIP_DRAW, LEAD_NOISE };

typedef struct polygon {
    cr_vec2 corners[MAX_CORNERS]; /* Metres from its site, counter-clockwise from above. */
    size_t count;
} polygon;

typedef struct floe_mesher {
    const cr_raster *raster;
    const cr_floe_params *params;
    cr_water_builder builder;
} floe_mesher;

static uint64_t key_of(const floe_mesher *work, int64_t column, int64_t row, uint64_t which)
{
    return cr_seed_at(cr_seed_at(work->params->seed + which, (uint64_t)column), (uint64_t)row);
}

static double uniform(uint64_t key)
{
    return (double)(key >> 40) * 0x1p-24;
}

static double draw(const floe_mesher *work, int64_t column, int64_t row, uint64_t which)
{
    return uniform(key_of(work, column, row, which));
}

static cr_vec2 site_of(const floe_mesher *work, int64_t column, int64_t row)
{
    double size = work->params->size;
    cr_vec2 world = {((double)column + jitter * (2 * draw(work, column, row, X_DRAW) - 1)) * size,
                     ((double)row + jitter * (2 * draw(work, column, row, Z_DRAW) - 1)) * size};
    return cr_raster_to_local(work->raster, world);
}

/* Keeps what is nearer to (0, 0) than to `other`. */
static polygon clip(const polygon *whole, cr_vec2 other)
{
    polygon kept = {.count = 0};
    double limit = cr_vec2_dot(other, other) / 2;
    for (size_t i = 0; i < whole->count && kept.count + 2 <= MAX_CORNERS; i++) {
        cr_vec2 from = whole->corners[i];
        cr_vec2 to = whole->corners[(i + 1) % whole->count];
        double from_past = cr_vec2_dot(from, other) - limit;
        double to_past = cr_vec2_dot(to, other) - limit;
        if (from_past <= 0)
            kept.corners[kept.count++] = from;
        if ((from_past <= 0) != (to_past <= 0))
            kept.corners[kept.count++] = cr_vec2_lerp(from, to, from_past / (from_past - to_past));
    }
    return kept;
}

static polygon cell_of(const floe_mesher *work, int64_t column, int64_t row)
{
    double size = work->params->size;
    cr_vec2 site = site_of(work, column, row);
    polygon cell = {{{-size, -size}, {-size, size}, {size, size}, {size, -size}}, 4};
    for (int south = -NEIGHBOR_RINGS; south <= NEIGHBOR_RINGS; south++)
        for (int east = -NEIGHBOR_RINGS; east <= NEIGHBOR_RINGS; east++)
            if (east != 0 || south != 0)
                cell = clip(&cell, cr_vec2_sub(site_of(work, column + east, row + south), site));
    polygon plain = {.count = 0};
    for (size_t i = 0; i < cell.count; i++)
        if (cr_vec2_distance(cell.corners[i], cell.corners[(i + 1) % cell.count]) > min_side * size)
            plain.corners[plain.count++] = cell.corners[i];
    return plain;
}

/* Takes a random piece off each corner, as floes do to each other. It stays convex. */
static polygon chip_corners(const polygon *whole, uint64_t key, double wear)
{
    polygon worn = {.count = 2 * CR_MIN(whole->count, (size_t)MAX_CORNERS / 2)};
    for (size_t i = 0; i < worn.count; i++) {
        double chip = uniform(cr_seed_at(key, i));
        double share = cr_lerp(chip_shares[0], chip_shares[1], chip * wear);
        worn.corners[i] =
            cr_vec2_lerp(whole->corners[i / 2], whole->corners[(i / 2 + 1) % whole->count],
                         i % 2 ? 1 - share : share);
    }
    return worn;
}

/* Whether it reaches the sea, and neither other water nor the raster's edge. */
static bool is_afloat(const cr_raster *raster, cr_vec2 site, const polygon *floe)
{
    bool reaches_sea = false;
    for (size_t i = 0; i < 2 * floe->count; i++) {
        cr_vec2 at = cr_vec2_step(site, floe->corners[i / 2], i % 2 ? 0.4 : 1);
        uint8_t water = raster->water[cr_sample_at(raster->heightmap, at.x, at.z)];
        if (!cr_rect_contains(cr_raster_bounds(raster), at) || water > CRATON_WATER_SEA)
            return false;
        reaches_sea = reaches_sea || water == CRATON_WATER_SEA;
    }
    return reaches_sea;
}

/* From its site to the nearest side, and below 0 if the site is outside it. */
static double inner_radius(const polygon *floe)
{
    double least = HUGE_VAL;
    for (size_t i = 0; i < floe->count; i++) {
        cr_vec2 side = cr_vec2_direction(floe->corners[i], floe->corners[(i + 1) % floe->count]);
        least = CR_MIN(least, -cr_vec2_dot(cr_vec2_perpendicular(side), floe->corners[i]));
    }
    return least;
}

static craton_status add_slab(floe_mesher *work, cr_vec2 site, const polygon *floe, double height,
                              craton_error *error)
{
    const cr_ice_style *ice = work->params->ice;
    uint32_t first = (uint32_t)work->builder.vertices.count;
    uint32_t count = (uint32_t)floe->count;
    double top_scale = 1 - bevel_width / inner_radius(floe);
    for (uint32_t i = 0; i < 2 * count; i++) { /* A foot, and then the corner of the top over it. */
        cr_vec2 corner = floe->corners[i / 2];
        cr_vec2 at = cr_vec2_step(site, corner, i % 2 ? top_scale : 1);
        double y = work->raster->sea_level + (i % 2 ? height : -draft);
        cr_water_color color =
            i % 2 ? cr_ice_color(ice, work->params->seed, cr_raster_to_world(work->raster, at))
                  : cr_opaque_water_color(ice->color);
        if (i % 2)
            color = cr_water_color_lerp(color, cr_opaque_water_color(ice->snow_color), snow_cover);
        cr_water_vertex vertex = {.position = {(float)at.x, (float)y, (float)at.z}, .color = color};
        CR_TRY(cr_list_append(&work->builder.vertices, &vertex, 1, error));
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t foot = first + 2 * i;
        uint32_t next = first + 2 * ((i + 1) % count);
        const uint32_t indices[9] = {foot,     next,      next + 1, foot,    next + 1,
                                     foot + 1, first + 1, foot + 1, next + 1};
        CR_TRY(
            cr_list_append(&work->builder.indices, indices, i > 0 && i + 1 < count ? 9 : 6, error));
    }
    return CRATON_OK;
}

static craton_status add_floe(floe_mesher *work, int64_t column, int64_t row, craton_error *error)
{
    const cr_raster *raster = work->raster;
    const cr_floe_params *params = work->params;
    cr_vec2 site = site_of(work, column, row);
    if (params->is_kept && !params->is_kept(params->data, cr_raster_to_world(raster, site)))
        return CRATON_OK;
    double depth = raster->sea_level - cr_raster_height_at(raster, site.x, site.z);
    double lead = cr_patches(params->seed + LEAD_NOISE, (double)column, (double)row, lead_size, 2);
    double openness = cr_smoothstep(0.2, 1, depth / params->ice->floe_depth + 0.6 * lead);
    if (depth > params->ice->floe_depth || depth < -params->size / 4 ||
        draw(work, column, row, KEEP_DRAW) < openness * openness)
        return CRATON_OK;
    polygon cell = cell_of(work, column, row);
    polygon floe =
        chip_corners(&cell, key_of(work, column, row, CHIP_DRAW), cr_lerp(least_wear, 1, openness));
    double shrinking = sqrt(openness) * (0.3 + 0.7 * draw(work, column, row, SCALE_DRAW));
    double scale = cr_lerp(1 - 2 * crack_width / params->size, min_scale, shrinking);
    for (size_t i = 0; i < floe.count; i++)
        floe.corners[i] = (cr_vec2){floe.corners[i].x * scale, floe.corners[i].z * scale};
    if (floe.count < 3 || inner_radius(&floe) < min_inner_radius || !is_afloat(raster, site, &floe))
        return CRATON_OK;
    double height = cr_lerp(heights[0], heights[1], draw(work, column, row, HEIGHT_DRAW));
    return add_slab(work, site, &floe, height, error);
}

double cr_floe_area(const cr_raster *raster, const cr_ice_style *ice)
{
    const craton_heightmap *ground = raster->heightmap;
    size_t count = 0;
    for (size_t i = 0; ice->floe_depth > 0 && i < cr_heightmap_count(ground); i++)
        count += raster->water[i] == CRATON_WATER_SEA &&
                 raster->sea_level - (double)cr_heights(ground)[i] < ice->floe_depth;
    return (double)count * ground->spacing_x * ground->spacing_z;
}

static craton_status add_floes(floe_mesher *work, craton_error *error)
{
    cr_rect bounds = cr_raster_bounds(work->raster);
    double size = work->params->size;
    cr_vec2 origin = work->raster->origin;
    int64_t left = (int64_t)floor((origin.x - cr_rect_width(bounds) / 2) / size);
    int64_t top = (int64_t)floor((origin.z - cr_rect_depth(bounds) / 2) / size);
    int64_t right = left + (int64_t)(cr_rect_width(bounds) / size) + 1;
    int64_t bottom = top + (int64_t)(cr_rect_depth(bounds) / size) + 1;
    for (int64_t row = top; row <= bottom; row++)
        for (int64_t column = left; column <= right; column++)
            CR_TRY(add_floe(work, column, row, error));
    return CRATON_OK;
}

craton_status cr_mesh_floes(const cr_raster *raster, const cr_floe_params *params,
                            craton_mesh **mesh, craton_error *error)
{
    floe_mesher work = {raster, params, cr_water_builder_begin(cr_raster_context(raster))};
    work.builder.gloss = CR_ICE_GLOSS;
    return cr_water_builder_finish(&work.builder, add_floes(&work, error), mesh, error);
}
