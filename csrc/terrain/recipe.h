/* A terrain as JSON. `folder` may be NULL. */
#ifndef CR_TERRAIN_RECIPE_H
#define CR_TERRAIN_RECIPE_H

#include "core/recipe.h"
#include "terrain/terrain.h"

craton_status cr_terrain_to_recipe(const craton_terrain *terrain, const cr_recipe_folder *folder,
                                   craton_buffer **json, craton_error *error);
craton_status cr_terrain_from_recipe(craton_context *context, const char *json, size_t size,
                                     const cr_recipe_folder *folder, craton_terrain **terrain,
                                     craton_error *error);

#endif
