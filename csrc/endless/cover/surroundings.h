/* What rules ask about the wider land round a place. It is measured on coarse ground, so a fine
 * window needs no wide margin. */
#ifndef CR_ENDLESS_COVER_SURROUNDINGS_H
#define CR_ENDLESS_COVER_SURROUNDINGS_H

#include "endless/window.h"

/* Finer LODs read this one's. */
enum { CR_SURROUNDINGS_LOD = 3 };

typedef struct cr_surroundings {
    float far_mean;         /* Of the heights. */
    float to_sea, to_fresh; /* At most CR_RULE_REACH, and right to about a cell. */
    float water_level;      /* Of the nearest water within that, or else the sea's. */
} cr_surroundings;

/* One for each sample. */
craton_status cr_read_surroundings(cr_query *query, cr_window window, cr_surroundings *around);

#endif
