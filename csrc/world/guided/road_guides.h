/* Turning Road guides into drawn roads, and saying how they came out. */
#ifndef CR_WORLD_GUIDED_ROAD_GUIDES_H
#define CR_WORLD_GUIDED_ROAD_GUIDES_H

#include "world/guided/road_work.h"

/* Fills `drawn` and `guides`. */
craton_status cr_read_road_guides(cr_road_work *work);

/* These two need no `world`. The first is for the next road to be added to `drawn`. */
craton_status cr_read_road_source(cr_road_work *work, const cr_guide *guide,
                                  cr_road_source *source);
craton_status cr_warn_of_road_guides(cr_road_work *work);

#endif
