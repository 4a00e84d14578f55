/* One implicit step of the stream-power law, after Braun and Willett (2013). */
#ifndef CR_HEIGHTMAP_INCISION_H
#define CR_HEIGHTMAP_INCISION_H

#include "heightmap/flow.h"

typedef struct cr_incision {
    float rate;            /* The erodibility times the length of the step. */
    float channel_head;    /* Metres taken off the square root of the area. */
    float lowest;          /* No stream cuts towards a level below this. */
    const float *softness; /* Multiplies the rate at each sample. It may be NULL. */
} cr_incision;

/* Lowers each sample towards its receiver's new height. It uses up the network's `area`. */
void cr_incise(cr_flow *flow, cr_incision rule, float *heights);

#endif
