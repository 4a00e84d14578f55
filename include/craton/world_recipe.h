/** A whole world in one call, from a seed or from its recipe. docs/recipes.md has the format. */
#ifndef CRATON_WORLD_RECIPE_H
#define CRATON_WORLD_RECIPE_H

#include "world_landform.h"

/** The default world of a seed: an island with every stage. */
CRATON_API craton_status craton_world_generate(craton_context *context, uint64_t seed,
                                               craton_world **world, craton_error *error);

/** Fails with CRATON_ERROR_MEMORY if a world is sure to pass the context's memory limit, so that a
 *  program which runs the stages itself need not start. `heightmap` is NULL for other land, and
 *  `stages` has the bit `1 << stage` for each that is still to run. A world that passes may still
 *  not fit. The calls here that make a whole world check this first. */
CRATON_API craton_status craton_world_check_memory(craton_context *context,
                                                   const craton_heightmap *heightmap,
                                                   uint32_t stages,
                                                   const craton_landform_options *options,
                                                   craton_error *error);

/** The seed, the land and each stage's options, with a user's own heights inside. */
CRATON_API craton_status craton_world_to_json(const craton_world *world, craton_buffer **json,
                                              craton_error *error);

/** Rebuilds the same bits. Every key and value is checked before the first stage runs. */
CRATON_API craton_status craton_world_from_json(craton_context *context, const char *json,
                                                size_t size, craton_world **world,
                                                craton_error *error);

#endif
