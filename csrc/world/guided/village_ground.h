/* The ground that other guides keep from villages. */
#ifndef CR_WORLD_GUIDED_VILLAGE_GROUND_H
#define CR_WORLD_GUIDED_VILLAGE_GROUND_H

#include "craton/guides_roads.h"
#include "settlement/planner.h"
#include "world/world.h"

/* Sets the planner's distances to fixed ground, whose memory is `work`'s, and its set's `roadways`.
 */
craton_status cr_reserve_guided_ground(const craton_world *world, cr_village_planner *planner,
                                       cr_scratch *work);

/* Its two steps. No roadway is reserved in `ends`, which are in metres from the raster's origin. */
craton_status cr_measure_fixed_ground(cr_village_planner *planner, cr_scratch *work);
craton_status cr_reserve_roadway(const cr_village_planner *planner,
                                 const craton_road_guide_options *road, const cr_shape2 ends[2]);

#endif
