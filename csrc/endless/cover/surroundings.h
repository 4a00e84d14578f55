/* What rules ask about the wider land round a place. It is measured on coarse ground, so a fine
 * window needs no wide margin. */
#ifndef CR_ENDLESS_COVER_SURROUNDINGS_H
#define CR_ENDLESS_COVER_SURROUNDINGS_H

#include "endless/window.h"

/* The LOD on which a window's are measured. The nearest have the coarsest that shows every river.
 * Farther out, that would be most of a first view's work. */
static inline uint32_t cr_surroundings_lod(uint32_t lod)
{
    return lod < 2 ? 3 : CR_MAX(lod, 4);
}

typedef struct cr_surroundings {
    float far_mean;         /* Of the heights. */
    float to_sea, to_fresh; /* At most CR_RULE_REACH, and right to about a cell. */
    float water_level;      /* Of the nearest water within that, or else the sea's. */
} cr_surroundings;

/* One for each sample. */
craton_status cr_read_surroundings(cr_query *query, cr_window window, cr_surroundings *around);

#endif
