/* Keeping the positions that a world reports on its ground. */
#ifndef CR_WORLD_POSITIONS_H
#define CR_WORLD_POSITIONS_H

#include "world/world.h"

/* For a running stage that has changed the surface: gives it gates, waypoints and bridges that lie
 * on the new one. Earlier stages keep their own. */
craton_status cr_settle_positions(craton_world *world, craton_error *error);

#endif
