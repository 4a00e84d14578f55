/* Where two reaches of a stem meet. Each works it out alone, and both get the same. */
#ifndef CR_ENDLESS_WATER_JOINTS_H
#define CR_ENDLESS_WATER_JOINTS_H

#include "endless/water/network.h"

typedef struct cr_joint {
    cr_vec2 at; /* World metres. */
    cr_vec2 heading;
    double level;    /* No joint downstream has a higher one. */
    double ground;   /* The land's height there. */
    bool is_drowned; /* Whether it lies in the sea, or in a lake at the sea's level. */
} cr_joint;

cr_joint cr_joint_at(cr_stream_network *network, cr_cell node);

#endif
