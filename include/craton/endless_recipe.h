/** An endless world as its recipe. docs/recipes.md has the format. */
#ifndef CRATON_ENDLESS_RECIPE_H
#define CRATON_ENDLESS_RECIPE_H

#include "endless.h"

/** What it was made with. They last as long as the world. A changed copy makes another world. */
CRATON_API const craton_endless_options *
craton_endless_world_get_options(const craton_endless_world *world);

/** As a finite world's functions of the same names. */
CRATON_API const char *craton_endless_world_seed_text(const craton_endless_world *world);
CRATON_API craton_status craton_endless_world_set_seed_text(craton_endless_world *world,
                                                            const char *text, size_t length,
                                                            craton_error *error);

/** Every option, with whole styles, and with a user's own heights, models and pictures inside. */
CRATON_API craton_status craton_endless_world_to_json(const craton_endless_world *world,
                                                      craton_buffer **json, craton_error *error);
CRATON_API craton_status craton_endless_world_from_json(craton_context *context, const char *json,
                                                        size_t size, craton_endless_world **world,
                                                        craton_error *error);

/** The same as a .json file, with the heights, models and pictures in files beside it. */
CRATON_API craton_status craton_endless_world_save(const craton_endless_world *world,
                                                   const char *path, craton_error *error);
CRATON_API craton_status craton_endless_world_load(craton_context *context, const char *path,
                                                   craton_endless_world **world,
                                                   craton_error *error);

#endif
