/* The colours of a map so wide that single woods and fields would be a speckle. */
#ifndef CR_WORLD_MAP_OVERVIEW_H
#define CR_WORLD_MAP_OVERVIEW_H

#include "world/world.h"

/* For a wide part of an endless world, replaces `colors` with a copy in `work`'s memory, which
 * tends to the mean of the country round each sample and is tinted by height, as in an atlas. */
craton_status cr_generalize_colors(const craton_world *world, cr_scratch *work,
                                   const uint8_t **colors, craton_error *error);

#endif
