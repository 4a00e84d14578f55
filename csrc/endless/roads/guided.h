/* The roads that an endless world's guides ask for. */
#ifndef CR_ENDLESS_ROADS_GUIDED_H
#define CR_ENDLESS_ROADS_GUIDED_H

#include "endless/endless.h"

/* For a new world: fills its `drawn_roads` and `site_roads`, and warns of guides that are missed.
 */
craton_status cr_build_endless_guided_roads(craton_endless_world *world, craton_error *error);

#endif
