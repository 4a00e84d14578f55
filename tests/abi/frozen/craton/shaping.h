/** Shaping ground for a level. Each call makes a new field, which away from the shape has the bits
 *  of the old one. Lengths are in metres. */
#ifndef CRATON_SHAPING_H
#define CRATON_SHAPING_H

#include "field.h"

#define CRATON_MAX_VALLEY_POINTS 1024

typedef struct craton_valley_options {
    uint32_t struct_size;
    uint32_t reserved;
    double width; /**< Of the floor. */
    double bank;  /**< The width of each side, from the floor to the untouched ground. */
    double depth; /**< Of the floor below the ground, or below the path if that has heights. */
} craton_valley_options;

CRATON_API void craton_valley_options_init(craton_valley_options *options, size_t size);
CRATON_API const craton_option_table *craton_valley_options_table(void);

/** Cuts a valley along a path, and never raises the ground. With `dimensions` 2 the points are
 *  (x, z), and the floor follows the ground; a `depth` of CRATON_AUTO is then a quarter of `bank`.
 *  With 3 they are (x, y, z), and the floor runs through them; CRATON_AUTO is then 0. */
CRATON_API craton_status craton_field_carve_valley(const craton_field *ground, const double *path,
                                                   size_t point_count, uint32_t dimensions,
                                                   const craton_valley_options *options,
                                                   craton_field **field, craton_error *error);

typedef struct craton_arena_options {
    uint32_t struct_size;
    uint32_t reserved;
    double center[2]; /**< x and z. */
    double radius;    /**< Of the level part. */
    double rim;       /**< The width of the ring that blends it into the ground. */
    double height;    /**< CRATON_AUTO takes the ground's at the centre. */
} craton_arena_options;

CRATON_API void craton_arena_options_init(craton_arena_options *options, size_t size);
CRATON_API const craton_option_table *craton_arena_options_table(void);

/** Levels a disc, cutting and filling. */
CRATON_API craton_status craton_field_flatten_arena(const craton_field *ground,
                                                    const craton_arena_options *options,
                                                    craton_field **field, craton_error *error);

#endif
