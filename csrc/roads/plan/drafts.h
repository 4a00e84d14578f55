/* What drafts.c leaves for drawn.c. */
#ifndef CR_ROADS_PLAN_DRAFTS_H
#define CR_ROADS_PLAN_DRAFTS_H

#include "roads/plan/drawn.h"

/* Metres from an end, within which it joins a road or a site. */
#define CR_SNAP_REACH 20.0

/* Metres of a draft, for other roads to yield to it. */
#define CR_SHORTEST_RIVAL 100.0

typedef struct cr_draft_end {
    cr_vec2 at;
    cr_line_end to; /* The village or site that it was given or drawn near, or else free. */
    double gap;     /* Metres to that, or -DBL_MAX if it was given. */
    bool is_outer;  /* It is an end of the whole road. */
    uint32_t slot;  /* Of the piece that has it, while it waits for a later road. */
} cr_draft_end;

typedef struct cr_draft {
    cr_road_line line;
    cr_draft_end ends[2];
    bool is_routed; /* It has its heights and bridges, and reaches its villages and sites. */
} cr_draft;

bool cr_is_dry_between(const cr_road_plan *plan, cr_vec2 from, cr_vec2 to);

#endif
