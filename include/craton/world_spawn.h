/** Where a player starts in a world. */
#ifndef CRATON_WORLD_SPAWN_H
#define CRATON_WORLD_SPAWN_H

#include "world.h"

typedef struct craton_spawn_options {
    uint32_t struct_size;
    uint32_t reserved;
    /** x and z, or CRATON_AUTO in both for open ground at the edge of the largest village. */
    double position[2];
    /** Radians about y. At 0 the player faces +z. CRATON_AUTO faces the nearest village. */
    double yaw;
} craton_spawn_options;

CRATON_API void craton_spawn_options_init(craton_spawn_options *options, size_t size);
CRATON_API const craton_option_table *craton_spawn_options_table(void);

/** In the scene it is the empty node "spawn", whose +z is the way that the player faces. The
 *  player can walk from it to the dungeon: whichever of the two was not pinned moves to the other's
 *  land, so read CRATON_WORLD_ENTRANCE after this stage. If neither can, it warns. */
CRATON_API craton_status craton_world_add_spawn(const craton_world *world,
                                                const craton_spawn_options *options,
                                                craton_world **result, craton_error *error);

#endif
