/** The settings of a noise. Every noise, with any fractal, stays within [-1, 1]. */
#ifndef CRATON_NOISE_H
#define CRATON_NOISE_H

#include "options.h"

#define CRATON_MAX_OCTAVES 24

typedef int32_t craton_noise_type;
enum {
    CRATON_NOISE_SIMPLEX = 0,
    CRATON_NOISE_SUPERSIMPLEX = 1, /**< Simplex with wider, softer bumps. */
    CRATON_NOISE_PERLIN = 2,
    CRATON_NOISE_VALUE = 3,
    CRATON_NOISE_VALUE_CUBIC = 4,
    CRATON_NOISE_CELLULAR = 5
};

typedef int32_t craton_fractal;
enum {
    CRATON_FRACTAL_NONE = 0,
    CRATON_FRACTAL_FBM = 1,     /**< Octaves added up. */
    CRATON_FRACTAL_RIDGED = 2,  /**< Each octave folded, so that its zeros become crests. */
    CRATON_FRACTAL_PINGPONG = 3 /**< Each octave folded many times, into bands. */
};

typedef int32_t craton_cell_distance;
enum {
    CRATON_DISTANCE_EUCLIDEAN = 0,
    CRATON_DISTANCE_EUCLIDEAN_SQ = 1,
    CRATON_DISTANCE_MANHATTAN = 2,
    CRATON_DISTANCE_HYBRID = 3 /**< Manhattan plus squared Euclidean. */
};

/** Made from the distances d1 and d2 to the nearest two points, then spread over [-1, 1]. */
typedef int32_t craton_cell_result;
enum {
    CRATON_CELL_VALUE = 0,         /**< One random value for each cell. */
    CRATON_CELL_DISTANCE = 1,      /**< d1 */
    CRATON_CELL_DISTANCE2 = 2,     /**< d2 */
    CRATON_CELL_DISTANCE2_ADD = 3, /**< d2 + d1 */
    CRATON_CELL_DISTANCE2_SUB = 4, /**< d2 - d1, which is lowest on the borders of cells. */
    CRATON_CELL_DISTANCE2_MUL = 5, /**< d2 * d1 */
    CRATON_CELL_DISTANCE2_DIV = 6  /**< d1 / d2 */
};

typedef struct craton_noise_options {
    uint32_t struct_size;
    craton_noise_type type;
    uint64_t seed;
    double frequency; /**< Lattice cells to the metre: 0.01 gives features about 100 m wide. */

    craton_fractal fractal;
    int32_t octaves;
    double lacunarity;        /**< Each octave's frequency over the one before. */
    double gain;              /**< Each octave's amplitude over the one before. */
    double weighted_strength; /**< 0 to 1: how far low ground mutes the later octaves. */
    double pingpong_strength; /**< How often ping-pong folds. */

    craton_cell_distance distance;
    craton_cell_result result;
    double jitter; /**< 0 keeps cellular points on a square grid, 1 scatters them most. */

    /** Metres after which the noise repeats along every axis, or CRATON_AUTO for never. Each
     *  octave's frequency is moved to the nearest that fits a whole number of cells. */
    double period;
} craton_noise_options;

CRATON_API void craton_noise_options_init(craton_noise_options *options, size_t size);
CRATON_API const craton_option_table *craton_noise_options_table(void);

#endif
