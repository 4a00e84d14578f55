/* Bringing the ground up to date with a plan, only where either has changed. */
#ifndef CR_ROADS_PLAN_REWORK_H
#define CR_ROADS_PLAN_REWORK_H

#include "roads/plan/held.h"

typedef struct cr_rework {
    /* The caller gives the ground and the mask as the held roads left them, to be changed. */
    craton_heightmap *built;
    uint8_t *mask;
    size_t first_slot; /* Lines before it are part of the plan's ground already. */

    uint8_t *is_stale; /* For each sample. */
    cr_list waypoints; /* craton_waypoint: those that the ground is shaped for. */
    cr_list steep;     /* cr_vec2: where the last round left a road too steep. */
} cr_rework;

/* The caller releases it, even after a failure. */
craton_status cr_rework_begin(cr_rework *rework, const cr_road_plan *plan,
                              const cr_held_network *held);
void cr_rework_release(cr_rework *rework);

/* Undoes the earthworks of nodes that are gone, and makes those of new ones. */
craton_status cr_rework_ground(cr_rework *rework, cr_road_plan *plan);

/* Routes the stretches at its steep places again, with those made costly, where it can. */
craton_status cr_avoid_steep_places(const cr_rework *rework, cr_road_plan *plan);

#endif
