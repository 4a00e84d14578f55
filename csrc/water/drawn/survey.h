/* Finding how the ground drains, before it is shaped for drawn water. */
#ifndef CR_WATER_DRAWN_SURVEY_H
#define CR_WATER_DRAWN_SURVEY_H

#include "heightmap/flow.h"
#include "water/drawn/drawn.h"

/* Gives `ground`, which has its raster's heights, seed, `kept` and `drawn`, its other maps. */
craton_status cr_begin_drawn_ground(cr_drawn_ground *ground, cr_flow *network, cr_scratch *work,
                                    craton_error *error);

/* Brings `filled` and `receivers` up to date with the heights. */
craton_status cr_survey_drawn_ground(const cr_drawn_ground *ground, cr_flow *network,
                                     craton_error *error);

/* The same, but a hollow is filled no higher than it was on `former`, the ground before any guide
 * changed it. So a river is cut through a drawn ridge at the level of the valley behind, and does
 * not bury that valley. */
craton_status cr_survey_undammed_ground(const cr_drawn_ground *ground, craton_heightmap *former,
                                        cr_flow *network, cr_scratch *work, craton_error *error);

#endif
