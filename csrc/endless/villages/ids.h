/* The ids of the planner's villages. Wherever a guide can reach, one also says where its village
 * is, so that a guide's id can be looked up. Changing this changes what stored guides refer to. */
#ifndef CR_ENDLESS_VILLAGES_IDS_H
#define CR_ENDLESS_VILLAGES_IDS_H

#include "endless/endless.h"

/* Metres. No square of this grid holds two of those villages. */
#define CR_VILLAGE_ID_CELL 512.0

uint64_t cr_village_id(const craton_endless_world *world, cr_vec2 at);

/* The square that would hold the village, or CR_NO_RECT if none within reach can have that id. */
cr_rect cr_village_id_area(const craton_endless_world *world, uint64_t id);

#endif
