/* Finding open, dry, gentle ground. Places are in metres from the raster's origin. */
#ifndef CR_RASTER_OPEN_GROUND_H
#define CR_RASTER_OPEN_GROUND_H

#include "raster/clearance.h"

/* A disc with nothing on it. */
typedef struct cr_open_ground {
    double radius;
    double max_grade; /* From its middle to its rim. */
} cr_open_ground;

/* Whatever is on it. */
bool cr_is_gentle_ground(const cr_raster *raster, cr_vec2 at, cr_open_ground wanted);
bool cr_is_open_ground(const cr_clearance *clearance, cr_vec2 at, cr_open_ground wanted);

typedef bool cr_place_test(const void *data, cr_vec2 at);

/* Moves `*at` to about the nearest place within `farthest` metres that passes, or returns false. */
bool cr_find_place(cr_place_test *test, const void *data, double farthest, cr_vec2 *at);

/* Moves `*at` to about the nearest such place, or returns false. Far off, it may miss a small one.
 */
bool cr_find_open_ground(const cr_clearance *clearance, cr_open_ground wanted, cr_vec2 *at);

#endif
