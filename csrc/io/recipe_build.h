/* Any recipe as a scene. */
#ifndef CR_IO_RECIPE_BUILD_H
#define CR_IO_RECIPE_BUILD_H

#include "core/recipe.h"
#include "craton/recipe.h"

/* `craton_recipe_build`, with the files beside the recipe. `folder` may be NULL. */
craton_status cr_recipe_build(craton_context *context, const char *json, size_t size,
                              const cr_recipe_folder *folder, const craton_recipe_options *options,
                              craton_scene **scene, craton_error *error);

#endif
