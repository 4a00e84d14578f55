/* From the points that someone drew to a line that a river could take. */
#ifndef CR_WATER_DRAWN_LINE_H
#define CR_WATER_DRAWN_LINE_H

#include "geometry/polyline.h"
#include "water/drawn/drawn.h"

typedef struct cr_drawn_river {
    uint32_t source;
    cr_polyline line; /* In world metres. */
    double width;     /* 0 leaves it to the catchment. */
    double wander;    /* The most metres that its valley strays from the line, or CRATON_AUTO. */
} cr_drawn_river;

/* Replaces the cr_vec2 of `run` with the next stretch of the line that lies on the raster, in the
 * raster's frame and a cell apart, or with none if there is no more. `next` starts at 0. */
craton_status cr_next_river_run(const cr_raster *raster, cr_polyline line, size_t *next,
                                cr_list *run, craton_error *error);

/* Metres, with CRATON_AUTO resolved. */
double cr_river_wander(const cr_drawn_river *river, double cell);

/* 1, unless it is given less wander than any river has by default. */
double cr_river_meander_share(const cr_drawn_river *river, double cell);

/* Cuts the loops out of a run, rounds its corners, and lets it stray towards valleys and at random.
 * Its ends stay, unless it closes on itself. */
craton_status cr_settle_river_run(const cr_drawn_ground *ground, const cr_drawn_river *river,
                                  cr_list *run, craton_error *error);

#endif
