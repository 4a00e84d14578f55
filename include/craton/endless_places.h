/** The places of an endless world, and routes between them. All are in world metres. */
#ifndef CRATON_ENDLESS_PLACES_H
#define CRATON_ENDLESS_PLACES_H

#include "endless.h"
#include "world_places.h"

/** Metres round a point, in which places are listed. */
#define CRATON_MAX_PLACES_RADIUS 10000
/** Metres in a straight line between a route's ends. */
#define CRATON_MAX_ROUTE_DISTANCE 20000

/** Where a player starts: outside the gate of a village near the origin, by preference one with a
 *  road, a river and a change of country within a ten-minute walk. Where the land has no village it
 *  is on open ground. It is an error if no land is found within 250 km along x and z. */
CRATON_API craton_status craton_endless_world_spawn(const craton_endless_world *world,
                                                    craton_place *spawn, craton_error *error);

/** Gives packed `craton_place`s within `radius` of (x, z), the nearest first. Their kinds are a
 *  finite world's, but for peaks. `kind` names one, so that less of the world is made, or is NULL
 *  for all. A dungeon's id is also a seed for `craton_dungeon`. */
CRATON_API craton_status craton_endless_world_places(const craton_endless_world *world, double x,
                                                     double z, double radius, const char *kind,
                                                     craton_buffer **places, craton_error *error);

/** A short way along roads and lanes, as x, y and z in doubles, from the x and z of `start` to
 *  those of `goal`. An end at a village's own position is reached beside its well, and one at a
 *  dungeon's on its threshold. Any other end joins them by a footpath, from up to 1 km away.
 *
 *  It searches the rectangle of the two ends, widened by 4 km. If there is no way in that, the call
 *  succeeds with NULL `points`. */
CRATON_API craton_status craton_endless_world_route(const craton_endless_world *world,
                                                    const double *start, const double *goal,
                                                    craton_buffer **points, craton_error *error);

#endif
