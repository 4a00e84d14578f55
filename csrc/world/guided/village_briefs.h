/* Between a village's guide and what settlement/directed.h plans. */
#ifndef CR_WORLD_GUIDED_VILLAGE_BRIEFS_H
#define CR_WORLD_GUIDED_VILLAGE_BRIEFS_H

#include "guides/builder.h"
#include "settlement/directed.h"
#include "world/world.h"

/* Refuses a form that the style lacks. */
craton_status cr_check_village_guide(const craton_style *style, const cr_guide *guide,
                                     craton_error *error);

/* `seed` and `houses`, a range in which 0 is open, are for what the guide does not give. The brief
 * points to `streets`, which has room for CR_MAX_LANES_WITH_HOUSES. */
cr_village_brief cr_brief_of_guide(const craton_style *style, uint64_t seed,
                                   const int32_t houses[2], const cr_guide *guide,
                                   cr_drawn_street *streets);

/* One that gives a village again, or as near to it as the ground allows. */
cr_village_brief cr_brief_of_village(const cr_village_layout *village, cr_street_drawing *drawing);

/* The same village at another place, whose ground decides its streets and any docks. */
void cr_move_brief(cr_village_brief *brief, cr_vec2 to);

/* Why `village`, which may be NULL, would not stand at its brief's site: "is too steep...". */
const char *cr_fault_of_site(const cr_village_planner *planner, const cr_village_brief *brief,
                             const cr_village_layout *village);

/* Of all that it lacks of its brief. */
void cr_warn_of_unmet_brief(const cr_village_planner *planner, const cr_guide *guide,
                            const cr_village_brief *brief, const cr_village_layout *village,
                            const char *fault);

/* The stage's `add_layout`. */
craton_status cr_add_village_layout(const craton_world *own, const craton_world *whole,
                                    cr_guide_builder *layout, craton_error *error);

#endif
