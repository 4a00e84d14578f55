/* A piece of a river, mostly 0.5 to 2 km long, which is made whole. */
#ifndef CR_ENDLESS_WATER_REACH_H
#define CR_ENDLESS_WATER_REACH_H

#include "endless/water/cells.h"
#include "water/river.h"

/* One that ends in a river ends on a point of that reach, and at or above its level. That is the
 * first point if it `goes_on` as that reach, and may be any if it is a tributary. */
typedef struct cr_reach {
    cr_river river;  /* Its id, end and catchment, and its points in metres from its origin. */
    uint64_t into;   /* The id of the reach or lake that it ends in, or 0 at sea. */
    uint64_t out_of; /* The id of the lake that it drains, or 0. */
    cr_rect bounds;  /* Of its water, in world metres. */
    bool goes_on;
    bool starts_offshore; /* In a lagoon, which it joins to the open water. */
    cr_cell into_head;    /* The first node of the reach that it ends in, */
    size_t into_point;    /* and the point of that. */
    char name[128];       /* That of its whole stem. It is empty for a wash. */
} cr_reach;

static inline cr_vec2 cr_reach_place(const cr_reach *reach, size_t point)
{
    return cr_vec2_step(reach->river.origin, cr_river_points(&reach->river)[point].at, 1);
}

#endif
