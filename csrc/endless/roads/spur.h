/* A road from one place to the nearest road or village. Through roads know nothing of it. */
#ifndef CR_ENDLESS_ROADS_SPUR_H
#define CR_ENDLESS_ROADS_SPUR_H

#include "endless/roads/works.h"

typedef struct cr_spur {
    uint64_t id;
    cr_vec2 at;   /* In world metres. */
    double reach; /* From there, within which it lies. It joins nothing that is farther. */
    /* The site that it starts on the edge of. If 0, it starts at `at`, as at a door. */
    uint64_t site;
    cr_vec2 direction; /* Of unit length, out of that door, */
    double kept_clear; /* behind which it leaves a disc of this radius as it is. */
} cr_spur;

/* Fills empty `works`, unless there is no way or a guide removes it. Two that are made after the
 * world must have their reaches CR_ROADSIDE apart, since neither sees the other. */
craton_status cr_build_spur(cr_query *query, const cr_spur *spur, cr_roadworks *works);

#endif
