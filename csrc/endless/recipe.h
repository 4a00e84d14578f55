/* An endless world's recipe is its options, with its guides and its whole styles. */
#ifndef CR_ENDLESS_RECIPE_H
#define CR_ENDLESS_RECIPE_H

#include "core/recipe.h"

#define CR_ENDLESS_RECIPE_KIND "endless"

/* That of the finite world's whose styles and guides it shares. There was no version 1. */
enum { CR_ENDLESS_RECIPE_VERSION = 2 };

/* `subject` is a craton_endless_world, and `folder` may be NULL. */
craton_status cr_endless_to_recipe(const void *subject, const cr_recipe_folder *folder,
                                   craton_buffer **json, craton_error *error);

#endif
