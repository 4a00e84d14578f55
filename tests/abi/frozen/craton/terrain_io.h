/** A terrain's recipe as a file. */
#ifndef CRATON_TERRAIN_IO_H
#define CRATON_TERRAIN_IO_H

#include "terrain.h"

/** Writes the JSON to `path`, and each sampled grid beside it, as `craton_field_save` does. */
CRATON_API craton_status craton_terrain_save(const craton_terrain *terrain, const char *path,
                                             craton_error *error);

CRATON_API craton_status craton_terrain_load(craton_context *context, const char *path,
                                             craton_terrain **terrain, craton_error *error);

#endif
