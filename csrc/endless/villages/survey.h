/* A window of natural ground, as the planner of villages and a style's rules see it. */
#ifndef CR_ENDLESS_VILLAGES_SURVEY_H
#define CR_ENDLESS_VILLAGES_SURVEY_H

#include "core/hash.h"
#include "endless/window.h"
#include "style/rule.h"
#include "style/site.h"

/* Rise over run of the steepest ground that the planner's own villages choose. */
#define CR_VILLAGE_GRADE 0.25

static inline uint64_t cr_villages_seed(const craton_endless_world *world)
{
    return cr_seed_for(world->options.seed, "villages");
}

typedef struct cr_survey {
    cr_window window;
    /* Its `land_use` is empty. Its `water_distance` has no cap, and is right as far as the window
     * can show. */
    cr_raster raster;
    cr_scratch *memory; /* Of its maps. */
} cr_survey;

/* Unless `is_guided`, it has no brushes and no flat sites. The caller releases the raster's
 * heightmap, even if this fails. */
craton_status cr_survey_ground(cr_query *query, cr_window window, bool is_guided,
                               cr_scratch *memory, cr_survey *survey);

/* With as much of the land's cover as those rules of a style read. The caller releases the site's
 * heightmap too, even if this fails. */
craton_status cr_survey_site(cr_query *query, const cr_survey *survey, uint32_t style,
                             const cr_rule *rules, size_t count, cr_site *site);

#endif
