/* An area as a finite world, for the code that draws and saves those. */
#ifndef CR_ENDLESS_AREA_WORLD_H
#define CR_ENDLESS_AREA_WORLD_H

#include "endless/area/area.h"

/* It is in metres from the area's origin, and has what its LOD shows. It is lent, and must not
 * reach a user. */
craton_status cr_area_world(const craton_area *area, const craton_world **world,
                            craton_error *error);

#endif
