/** A world's recipe as a file. */
#ifndef CRATON_WORLD_RECIPE_FILE_H
#define CRATON_WORLD_RECIPE_FILE_H

#include "world.h"

/** Writes the JSON to `path`, and a user's own heights beside it, as `craton_field_save` does. */
CRATON_API craton_status craton_world_save_recipe(const craton_world *world, const char *path,
                                                  craton_error *error);

/** Builds the world of a recipe's file. */
CRATON_API craton_status craton_world_load(craton_context *context, const char *path,
                                           craton_world **world, craton_error *error);

#endif
