/* A route's rough course, which says where the true roads are worth making. */
#ifndef CR_ENDLESS_PLACES_COURSE_H
#define CR_ENDLESS_PLACES_COURSE_H

#include "endless/endless.h"

/* Metres from an end to a road or a lane. */
#define CR_LONGEST_FOOTPATH 1000.0

/* Fills an empty list of cr_point, in metres from the first end and with no heights, or leaves it
 * empty if there is no way. Its roads lie within CR_CORRIDOR_RADIUS of it, or in villages. */
craton_status cr_plan_course(const craton_endless_world *world, const cr_vec2 ends[2],
                             cr_list *course, craton_error *error);

#endif
