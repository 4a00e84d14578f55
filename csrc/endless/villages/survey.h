/* A window of natural ground, as the planner of villages and a style's rules see it. */
#ifndef CR_ENDLESS_VILLAGES_SURVEY_H
#define CR_ENDLESS_VILLAGES_SURVEY_H

#include "core/hash.h"
#include "endless/window.h"
#include "style/site.h"

/* Rise over run of the steepest ground that the planner's own villages choose. */
#define CR_VILLAGE_GRADE 0.25

static inline uint64_t cr_villages_seed(const craton_endless_world *world)
{
    return cr_seed_for(world->options.seed, "villages");
}

/* Reads it, with an empty `land_use`. Its `water_distance` has no cap, and is right as far as the
 * window can show. The maps are in `work`'s memory. The caller releases the heightmap, even if this
 * fails. */
craton_status cr_survey_ground(cr_query *query, cr_window window, cr_scratch *work,
                               cr_raster *raster);

/* For the rules of the style with that index. */
cr_site cr_survey_site(const craton_endless_world *world, uint32_t style, const cr_raster *raster,
                       cr_scratch *work);

#endif
