/* How nearly the roads that were laid meet those that were drawn. */
#ifndef CR_ROADS_PLAN_MISSES_H
#define CR_ROADS_PLAN_MISSES_H

#include "roads/plan/drawn.h"
#include "roads/plan/drawn_line.h"

typedef struct cr_drawn_outcome {
    uint32_t pieces; /* 0 if none of it was built. */
    uint32_t gaps;   /* Between its pieces. */
    cr_miss gap;     /* The widest of those. */
    cr_miss miss;    /* Of the line by the road, or of the road by the line. */
} cr_drawn_outcome;

/* Fills one outcome for each drawn road. A miss is at least `tolerance`. The approach to a village
 * or a site is not measured. */
craton_status cr_measure_drawn_roads(const cr_road_plan *plan, const cr_drawn_roads *drawn,
                                     double tolerance, cr_drawn_outcome *outcomes);

#endif
