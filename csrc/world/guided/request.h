/* What guides ask of the dungeon's entrance or the spawn point. */
#ifndef CR_WORLD_GUIDED_REQUEST_H
#define CR_WORLD_GUIDED_REQUEST_H

#include "raster/clearance.h"
#include "world/world.h"

typedef struct cr_place_request {
    const cr_guide *guide; /* The one that places it, or NULL. */
    bool is_removed, is_approximate;
    cr_vec2 at;
    double yaw; /* Or CRATON_AUTO. */
} cr_place_request;

/* `type` is CR_PLACE_DUNGEON or CR_PLACE_SPAWN. A Move goes before a guide of its own kind. */
cr_place_request cr_world_request(const craton_world *world, cr_place_type type);

/* Warns if the thing came to stand elsewhere, or if the request overrides the stage's `position`.
 * `need` says what kind of place it went to. */
void cr_warn_if_request_missed(const craton_world *world, cr_place_request request, cr_vec2 at,
                               const double position[2], const char *need);

/* The footprints of `kinds`, and the props without their clearings. Its memory is `work`'s. */
craton_status cr_world_obstacles(const craton_world *world, unsigned kinds, cr_scratch *work,
                                 cr_clearance *clearance, craton_error *error);

/* Metres across the map, which bounds a search. */
static inline double cr_search_reach(const cr_clearance *clearance)
{
    return cr_rect_width(clearance->bounds) + cr_rect_depth(clearance->bounds);
}

#endif
