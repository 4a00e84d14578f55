/* What the steps of the water stage share. */
#ifndef CR_WORLD_WATER_H
#define CR_WORLD_WATER_H

#include "core/job.h"
#include "core/list.h"
#include "craton/world_water.h"
#include "world/world.h"

typedef struct cr_water {
    craton_world *world;
    const craton_water_options *options;
    const craton_heightmap *ground;
    size_t count; /* Of samples. */
    float *heights;
    uint8_t *kinds;
    float *levels;
    float *distances;
    float *flow;
    cr_list rivers;
    cr_list points;
    cr_list lakes;
    cr_job job;
} cr_water;

/* Fills the distances and levels of dry samples from the wet ones and the rivers. */
craton_status cr_water_measure(cr_water *water, craton_error *error);

#endif
