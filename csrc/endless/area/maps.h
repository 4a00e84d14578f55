/* An area's ground and its maps, as a finite world that has nothing on it. */
#ifndef CR_ENDLESS_AREA_MAPS_H
#define CR_ENDLESS_AREA_MAPS_H

#include "endless/area/area.h"
#include "world/world.h"

/* It is lent, and must not reach a user: no stage ran to make it. */
craton_status cr_area_maps(const craton_area *area, const craton_world **maps, craton_error *error);

bool cr_is_area_map(craton_world_array array);

/* A link in such a world's chain, after `previous`, which may be NULL. It has the style that rules
 * the area's middle, with the lists of all styles. NULL when out of memory. */
craton_world *cr_area_link(const craton_area *area, const craton_world *previous,
                           const cr_stage *stage, craton_error *error);

/* That of a link's stage, which has no options. */
extern const craton_option_table cr_no_stage_options;

#endif
