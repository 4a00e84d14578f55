/** A terrain as JSON: its options, field, painting and edits. It rebuilds the same bits. */
#ifndef CRATON_TERRAIN_RECIPE_H
#define CRATON_TERRAIN_RECIPE_H

#include "terrain.h"

/** The whole recipe, with sampled grids inside it. Other threads may edit meanwhile: it holds the
 *  strokes up to one moment. */
CRATON_API craton_status craton_terrain_to_json(const craton_terrain *terrain, craton_buffer **json,
                                                craton_error *error);

CRATON_API craton_status craton_terrain_from_json(craton_context *context, const char *json,
                                                  size_t size, craton_terrain **terrain,
                                                  craton_error *error);

#endif
