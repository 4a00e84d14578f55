#include "style/site_sampling.h"

#include "heightmap/slope.h"

/* NULL if the measure is no map of floats. */
static const float *float_map(const cr_site *site, cr_measure measure)
{
    switch (measure) {
    case CR_MEASURE_HEIGHT:
        return cr_heights(site->raster.heightmap);
    case CR_MEASURE_TO_WATER:
        return site->raster.water_distance;
    case CR_MEASURE_WATER_LEVEL:
        return site->raster.water_level;
    default:
        return measure < CR_SITE_MAP_COUNT ? site->maps[measure] : NULL;
    }
}

static double to_village(const cr_site *site, cr_vec2 local)
{
    double gap = 0;
    cr_nearest_village(&site->features, local, &gap);
    return cr_clamp(cr_within_feature_reach(site, gap), 0, CR_SITE_FAR);
}

/* Of paint, moisture, a material or a biome. */
static double byte_measure(const cr_site *site, cr_measure measure, size_t sample)
{
    const cr_raster *raster = &site->raster;
    if (measure == CR_MEASURE_PAINTED)
        return site->painted[sample] != 0;
    if (measure == CR_MEASURE_MOISTURE)
        return raster->moisture[sample] / 255.0;
    if (measure < CR_MEASURE_BIOME)
        return raster->weights[sample * CRATON_TEXTURE_COUNT + measure - CR_MEASURE_MATERIAL] /
               255.0;
    return raster->biomes[sample] == measure - CR_MEASURE_BIOME;
}

static void measure_row(const cr_site *site, cr_measure measure, const cr_site_tile *tile,
                        uint32_t row, size_t count, double *values)
{
    const craton_heightmap *ground = site->raster.heightmap;
    const float *map = float_map(site, measure);
    size_t first = (size_t)row * ground->width;
    if (map && tile->stride == 1 && tile->columns == count) {
        for (size_t i = 0; i < count; i++)
            values[i] = (double)map[first + tile->column + i];
    } else if (map) {
        for (size_t i = 0; i < count; i++)
            values[i] = (double)map[first + cr_tile_column(tile, i)];
    } else if (measure == CR_MEASURE_EAST_GRADIENT) {
        for (size_t i = 0; i < count; i++)
            values[i] = cr_heightmap_gradient(ground, cr_tile_column(tile, i), row).x;
    } else if (measure == CR_MEASURE_SOUTH_GRADIENT) {
        for (size_t i = 0; i < count; i++)
            values[i] = cr_heightmap_gradient(ground, cr_tile_column(tile, i), row).z;
    } else if (measure == CR_MEASURE_TO_VILLAGE) {
        for (size_t i = 0; i < count; i++)
            values[i] =
                to_village(site, cr_sample_position(ground, first + cr_tile_column(tile, i)));
    } else {
        for (size_t i = 0; i < count; i++)
            values[i] = byte_measure(site, measure, first + cr_tile_column(tile, i));
    }
}

void cr_site_measure_tile(const cr_site *site, cr_measure measure, const cr_site_tile *tile,
                          size_t padded_columns, double *values)
{
    for (size_t row = 0; row < tile->rows; row++)
        measure_row(site, measure, tile, cr_tile_row(tile, row), padded_columns,
                    values + row * padded_columns);
}

static double measure_place(const cr_site *site, cr_measure measure, const float *map,
                            const cr_site_place *place)
{
    const craton_heightmap *ground = site->raster.heightmap;
    double east = place->square.east;
    double south = place->square.south;
    double corners[4];
    for (size_t i = 0; i < 4; i++) {
        size_t sample = place->square.north_west + i % 2 + i / 2 * ground->width;
        corners[i] = map ? (double)map[sample] : byte_measure(site, measure, sample);
    }
    switch (measure) {
    case CR_MEASURE_EAST_GRADIENT:
        return cr_lerp(corners[1] - corners[0], corners[3] - corners[2], south) / ground->spacing_x;
    case CR_MEASURE_SOUTH_GRADIENT:
        return cr_lerp(corners[2] - corners[0], corners[3] - corners[1], east) / ground->spacing_z;
    case CR_MEASURE_WATER_LEVEL: /* It jumps between two waters, and no level lies between. */
        return corners[(east > 0.5) + 2 * (south > 0.5)];
    default:
        return cr_bilerp(corners, east, south);
    }
}

void cr_site_measure_places(const cr_site *site, cr_measure measure, const cr_site_place *places,
                            size_t count, double *values)
{
    bool is_gradient = measure == CR_MEASURE_EAST_GRADIENT || measure == CR_MEASURE_SOUTH_GRADIENT;
    const float *map = float_map(site, is_gradient ? CR_MEASURE_HEIGHT : measure);
    for (size_t i = 0; i < count; i++)
        values[i] = measure == CR_MEASURE_TO_VILLAGE
                        ? to_village(site, places[i].local)
                        : measure_place(site, measure, map, &places[i]);
}
