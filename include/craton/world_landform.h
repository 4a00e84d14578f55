/** The first stage of a world: its land. */
#ifndef CRATON_WORLD_LANDFORM_H
#define CRATON_WORLD_LANDFORM_H

#include "world.h"

typedef struct craton_landform_options {
    uint32_t size;
    uint32_t reserved;
    uint64_t seed;    /**< Of the whole world. */
    double sea_level; /**< CRATON_AUTO is no sea. */
} craton_landform_options;

CRATON_API void craton_landform_options_init(craton_landform_options *options, size_t size);
CRATON_API const craton_option_table *craton_landform_options_table(void);

/** Starts a world on a copy of `heightmap`. */
CRATON_API craton_status craton_world_from_heightmap(const craton_heightmap *heightmap,
                                                     const craton_landform_options *options,
                                                     craton_world **world, craton_error *error);

#endif
