/** The styles of an endless world. */
#ifndef CRATON_ENDLESS_COVER_H
#define CRATON_ENDLESS_COVER_H

#include "endless.h"

/** A new reference to the style that rules a place. */
CRATON_API craton_status craton_endless_world_style_at(const craton_endless_world *world, double x,
                                                       double z, craton_style **style,
                                                       craton_error *error);

/** The name of one of the "biomes" or "plants" of all its styles, which its arrays index. Each name
 *  is there once, the first style's first. NULL past the last, or for any other list. */
CRATON_API const char *craton_endless_world_entry_name(const craton_endless_world *world,
                                                       const char *list, size_t index);

#endif
