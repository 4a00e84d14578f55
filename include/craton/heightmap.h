/** Heightmaps: finite ground, as a row-major array of heights whose row 0 is the north edge.
 *  Threads may read one heightmap together; a call that changes one needs it to itself. */
#ifndef CRATON_HEIGHTMAP_H
#define CRATON_HEIGHTMAP_H

#include "field.h"

typedef struct craton_heightmap craton_heightmap;

/** Copies `width` * `height` finite heights, or makes level ground at 0 if `heights` is NULL.
 *  The spacings are the metres between samples. */
CRATON_API craton_status craton_heightmap_create(craton_context *context, const float *heights,
                                                 uint32_t width, uint32_t height, double spacing_x,
                                                 double spacing_z, craton_heightmap **heightmap,
                                                 craton_error *error);
CRATON_API void craton_heightmap_retain(const craton_heightmap *heightmap);
CRATON_API void craton_heightmap_release(const craton_heightmap *heightmap);

CRATON_API uint32_t craton_heightmap_width(const craton_heightmap *heightmap);
CRATON_API uint32_t craton_heightmap_height(const craton_heightmap *heightmap);
CRATON_API double craton_heightmap_spacing_x(const craton_heightmap *heightmap);
CRATON_API double craton_heightmap_spacing_z(const craton_heightmap *heightmap);

/** One float for each sample, `[z][x]`. They may be written in place. */
CRATON_API craton_buffer *craton_heightmap_heights(const craton_heightmap *heightmap);

/** One byte for each sample: 1 where the source had no data and the height was filled in.
 *  NULL if there were no such samples. */
CRATON_API craton_buffer *craton_heightmap_voids(const craton_heightmap *heightmap);

/** Marks the samples whose byte in `voids` is not 0, and no others. NULL marks none. */
CRATON_API craton_status craton_heightmap_set_voids(craton_heightmap *heightmap,
                                                    const uint8_t *voids, craton_error *error);

/** Whether the heights are elevations: metres above the real sea, as a survey gives them. A world
 *  made from elevations finds their sea. Readers set it for geographic formats; copies, crops and
 *  resamplings keep it, and rescaling clears it. */
CRATON_API craton_bool craton_heightmap_is_elevation(const craton_heightmap *heightmap);
CRATON_API void craton_heightmap_set_elevation(craton_heightmap *heightmap,
                                               craton_bool is_elevation);

/* Generating */

typedef struct craton_heightmap_options {
    uint32_t struct_size;
    craton_bool island; /**< Sinks the whole border to `min`, behind a natural coast. */
    uint64_t seed;      /**< Shapes the coast. */
    double min;         /**< The result spans exactly `min` to `max`. */
    double max;
    double step[2];    /**< Between samples in the field, along x and z. */
    double spacing[2]; /**< Between samples on the ground, in metres. */
    /** The drop from one sample to the next that stays, as a share of the range. */
    double talus_share;
    int32_t erosion; /**< Iterations of thermal erosion. */
    uint32_t reserved;
} craton_heightmap_options;

CRATON_API void craton_heightmap_options_init(craton_heightmap_options *options, size_t size);
CRATON_API const craton_option_table *craton_heightmap_options_table(void);

/** Samples `field` from the origin, normalises it, sinks the coast, erodes with an island's border
 *  held in place, and rescales. Ground with no relief is all `min`. */
CRATON_API craton_status craton_heightmap_generate(const craton_field *field, uint32_t width,
                                                   uint32_t height,
                                                   const craton_heightmap_options *options,
                                                   craton_heightmap **heightmap,
                                                   craton_error *error);

/* Changing in place. A call that fails or is cancelled changes nothing. */

/** Stretches the lowest height to `min` and the highest to `max`. Level ground goes to `min`. */
CRATON_API craton_status craton_heightmap_rescale(craton_heightmap *heightmap, double min,
                                                  double max, craton_error *error);

typedef struct craton_thermal_options {
    uint32_t struct_size;
    int32_t iterations; /**< Material moves at most one sample in each. */
    /** The steepest slope that stays, as rise over run: scree rests at about 0.7. CRATON_AUTO is a
     *  hundredth of the height range from one sample to the next. */
    double talus;
} craton_thermal_options;

CRATON_API void craton_thermal_options_init(craton_thermal_options *options, size_t size);
CRATON_API const craton_option_table *craton_thermal_options_table(void);

/** Moves material downhill wherever the slope is steeper than `talus`. Total volume is kept. */
CRATON_API craton_status craton_heightmap_erode_thermal(craton_heightmap *heightmap,
                                                        const craton_thermal_options *options,
                                                        craton_error *error);

/* Making one from another. Voids are carried over. */

CRATON_API craton_status craton_heightmap_copy(const craton_heightmap *heightmap,
                                               craton_heightmap **result, craton_error *error);

/** The `width` * `height` samples from column `x` and row `z` on. All must lie inside. */
CRATON_API craton_status craton_heightmap_crop(const craton_heightmap *heightmap, uint32_t x,
                                               uint32_t z, uint32_t width, uint32_t height,
                                               craton_heightmap **result, craton_error *error);

typedef struct craton_resample_options {
    uint32_t struct_size;
    craton_interpolation interpolation;
} craton_resample_options;

CRATON_API void craton_resample_options_init(craton_resample_options *options, size_t size);
CRATON_API const craton_option_table *craton_resample_options_table(void);

/** The same ground, corner to corner, in another number of samples, so the spacing changes.
 *  Shrinking averages, unless by nearest. Each edge is made from the old edge alone, so maps that
 *  met still meet. A sample that draws on a void is a void. */
CRATON_API craton_status craton_heightmap_resample(const craton_heightmap *heightmap,
                                                   uint32_t width, uint32_t height,
                                                   const craton_resample_options *options,
                                                   craton_heightmap **result, craton_error *error);

/* Measuring, by central differences that turn one-sided at the edges. */

/** Fills `angles[z][x]` with the ground's angle from level, 0 to pi / 2. */
CRATON_API craton_status craton_heightmap_slope(const craton_heightmap *heightmap, float *angles,
                                                craton_error *error);

/** Fills `normals[z][x][3]` with unit normals: x east, y up, z south. */
CRATON_API craton_status craton_heightmap_normal_map(const craton_heightmap *heightmap,
                                                     float *normals, craton_error *error);

/* Showing */

typedef struct craton_heightmap_preview_options {
    uint32_t struct_size;
    int32_t max_size;    /**< Pixels along the longer side, at most. */
    double exaggeration; /**< Multiplies slopes. CRATON_AUTO makes any relief easy to read. */
    /** Ground at or below it is drawn as water. CRATON_AUTO finds a sea only where a quarter of
     *  the border lies at the lowest height, as an island's does. */
    double sea_level;
} craton_heightmap_preview_options;

CRATON_API void craton_heightmap_preview_options_init(craton_heightmap_preview_options *options,
                                                      size_t size);
CRATON_API const craton_option_table *craton_heightmap_preview_options_table(void);

/** A map tinted by height and lit from the north-west, as sRGB bytes `[row][column][3]`.
 *  Its pixels are square on the ground, and `width` and `height` receive their number. */
CRATON_API craton_status craton_heightmap_preview(const craton_heightmap *heightmap,
                                                  const craton_heightmap_preview_options *options,
                                                  uint32_t *width, uint32_t *height,
                                                  craton_buffer **pixels, craton_error *error);

#endif
