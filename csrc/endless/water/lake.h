/* A lake of an endless world: an outlet, at the sea's level, or a basin on a river. */
#ifndef CR_ENDLESS_WATER_LAKE_H
#define CR_ENDLESS_WATER_LAKE_H

#include "geometry/rect.h"

#include <stdint.h>

typedef struct cr_lake {
    uint64_t id;
    cr_vec2 at;   /* World metres, over deep water. */
    double level; /* Of its surface. It is 0 for one that has no outflow. */
    double depth; /* There. */
    double area;  /* Square metres. */
    cr_rect bounds;
    char name[128];
    double radius; /* Of a basin, round `at`, which holds all its water. An outlet has 0. */
    double dig;    /* Metres by which a basin is sunk into the land. */
} cr_lake;

#endif
