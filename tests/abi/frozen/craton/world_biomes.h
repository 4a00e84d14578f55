/** What covers a world's ground, from its height, slope and moisture. */
#ifndef CRATON_WORLD_BIOMES_H
#define CRATON_WORLD_BIOMES_H

#include "world.h"

typedef int32_t craton_biome;
enum {
    CRATON_BIOME_SEA_BED = 0, /**< Under lakes too. */
    CRATON_BIOME_BEACH = 1,
    CRATON_BIOME_MARSH = 2,
    CRATON_BIOME_MEADOW = 3,
    CRATON_BIOME_HEATH = 4,
    CRATON_BIOME_BROADLEAF = 5,
    CRATON_BIOME_CONIFER = 6,
    CRATON_BIOME_ALPINE = 7,
    CRATON_BIOME_SCREE = 8,
    CRATON_BIOME_ROCK = 9,
    CRATON_BIOME_SNOW = 10
};
#define CRATON_BIOME_COUNT 11

/** The order of the bytes in `CRATON_WORLD_WEIGHTS`. */
typedef int32_t craton_texture;
enum {
    CRATON_TEXTURE_GRASS = 0,
    CRATON_TEXTURE_HEATH = 1,
    CRATON_TEXTURE_FOREST = 2,
    CRATON_TEXTURE_ROCK = 3,
    CRATON_TEXTURE_SAND = 4,
    CRATON_TEXTURE_MUD = 5,
    CRATON_TEXTURE_SCREE = 6,
    CRATON_TEXTURE_SNOW = 7
};
#define CRATON_TEXTURE_COUNT 8

/** Such as "grass", or NULL if there is no such texture. */
CRATON_API const char *craton_texture_name(craton_texture texture);

typedef struct craton_biomes_options {
    uint32_t struct_size;
    uint32_t reserved;
    double moisture;  /**< The climate, from 0 (parched) to 1 (sodden). */
    double tree_line; /**< The height about which woods end. CRATON_AUTO suits the land. */
    double snow_line; /**< The height about which snow lies. CRATON_AUTO suits the land. */
    /** How much of the ground where trees can grow is wooded, 0 to 1, or CRATON_AUTO. */
    double forest_share;
} craton_biomes_options;

CRATON_API void craton_biomes_options_init(craton_biomes_options *options, size_t size);
CRATON_API const craton_option_table *craton_biomes_options_table(void);

/** Makes the maps of biomes, moisture, texture weights and biome colours. */
CRATON_API craton_status craton_world_add_biomes(const craton_world *world,
                                                 const craton_biomes_options *options,
                                                 craton_world **result, craton_error *error);

/** Fills initialised `climate` with the values that were used, none being CRATON_AUTO. False if the
 *  world has no biomes. */
CRATON_API craton_bool craton_world_climate(const craton_world *world,
                                            craton_biomes_options *climate);

#endif
