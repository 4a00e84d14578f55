/* Where a player starts in a saved area. */
#ifndef CR_ENDLESS_AREA_START_H
#define CR_ENDLESS_AREA_START_H

#include "endless/area/area.h"

/* x, y and z from the area's origin, and a yaw. It is the world's spawn point if the area has that,
 * and otherwise the open ground nearest to its middle, or failing that its middle. */
craton_status cr_find_area_start(const craton_area *area, double start[4], craton_error *error);

#endif
