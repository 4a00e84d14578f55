/* Sinking the edge of the ground into a sea. */
#ifndef CR_HEIGHTMAP_ISLAND_H
#define CR_HEIGHTMAP_ISLAND_H

#include "heightmap/heightmap.h"

/* Takes heights from 0 to 1 and keeps them so. The sea, which holds the whole border, is 0. */
craton_status cr_sink_coast(craton_heightmap *ground, uint64_t seed, craton_error *error);

#endif
