/* A reach's line down the floor of its valley, before it meanders. */
#ifndef CR_ENDLESS_WATER_COURSE_H
#define CR_ENDLESS_WATER_COURSE_H

#include "endless/water/joints.h"
#include "endless/water/lake.h"
#include "endless/water/reach.h"

typedef enum cr_reach_end { CR_REACH_GOES_ON, CR_REACH_JOINS, CR_REACH_AT_SEA } cr_reach_end;

/* A reach that another may join, and its first node. */
typedef struct cr_trunk {
    const cr_reach *reach;
    cr_cell head;
} cr_trunk;

typedef struct cr_reach_plan {
    cr_stream_network *network;
    cr_cell head, last; /* Its own nodes run from one to the other, */
    cr_cell end;        /* and it ends at the next. */
    cr_reach_end ending;
    bool has_spring;                 /* If not, it starts at `first_joint`. */
    cr_joint first_joint, end_joint; /* It ends at the second if it goes on. */
    const cr_lake *out_of, *into;    /* Basins, or NULL. */
    cr_trunk trunks[CR_STEP_COUNT];  /* If it joins: the larger reaches at its end. */
    size_t trunk_count;
} cr_reach_plan;

/* All but its trunks. */
craton_status cr_plan_reach(cr_stream_network *network, cr_cell head, cr_reach_plan *plan);

/* Gives an empty river a smooth, evenly spaced line with widths, or no points if it lies at sea. It
 * may find that the reach ends in other water than was planned. */
craton_status cr_trace_course(cr_reach_plan *plan, cr_river *river);

/* The index of a reach's point that is nearest to a place in world metres. */
size_t cr_nearest_reach_point(const cr_reach *reach, cr_vec2 at, double *distance);

#endif
