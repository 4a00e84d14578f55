/** The places of a world that a game may want to find. */
#ifndef CRATON_WORLD_PLACES_H
#define CRATON_WORLD_PLACES_H

#include "world.h"

typedef struct craton_place {
    /** It lasts while guides are added, and when the place is moved. It is below 2^53, so that a
     *  double holds it. */
    uint64_t id;
    double position[3]; /**< Of a prop's foot, and the middle of a bridge's deck. */
    double yaw;         /**< Radians about y. At 0 it faces +z. A bridge faces along its road. */
    double scale;       /**< Of a prop's shape. It is 1 for all else. */
    /** "village", "well", "door", "bridge", "peak", "lake", "site", "dungeon", "spawn", or a prop's
     * name. More may be added. Villages are in the order of CRATON_WORLD_VILLAGES. Doors are in
     * that of CRATON_WORLD_PLOTS, each on the ground just outside, and facing out. */
    char kind[128];
    char name[128]; /**< Its own, its village's for a well or door, or else its kind. */
} craton_place;

/** Gives a new buffer of packed `craton_place`s, from every stage that has run. */
CRATON_API craton_status craton_world_places(const craton_world *world, craton_buffer **places,
                                             craton_error *error);

#endif
