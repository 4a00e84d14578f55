/* From the new lines of a corridor's plan to roadworks. */
#ifndef CR_ENDLESS_ROADS_FINISH_H
#define CR_ENDLESS_ROADS_FINISH_H

#include "endless/roads/corridor.h"

/* Makes their earthworks, and routes again what those leave too steep. Any such places that
 * remain are in `work.rework.steep`. */
craton_status cr_grade_corridor(cr_corridor *corridor);

/* Takes out the bridges and pieces that guides remove, and fills empty `works` with the rest.
 * `leads_to` are the villages that junctions at their starts and ends lead to, or zeros. */
craton_status cr_store_corridor(cr_corridor *corridor, const uint64_t leads_to[2],
                                cr_roadworks *works);

/* Both, but it leaves `works` empty if a road would break its grade. */
craton_status cr_finish_corridor(cr_corridor *corridor, const uint64_t leads_to[2],
                                 cr_roadworks *works);

#endif
