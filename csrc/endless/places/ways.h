/* The true roads and lanes along a route's course. */
#ifndef CR_ENDLESS_PLACES_WAYS_H
#define CR_ENDLESS_PLACES_WAYS_H

#include "endless/endless.h"
#include "navigation/ways.h"

/* Adds to `ways` those near a list of cr_point, each whole. Both are in metres from `origin`. */
craton_status cr_add_ways_along(const craton_endless_world *world, const cr_list *course,
                                cr_vec2 origin, cr_ways *ways, craton_error *error);

/* Moves a list of cr_point, from its item `first` on. */
void cr_shift_points(cr_list *points, size_t first, cr_vec2 by);

#endif
