/* A world's Remove and Move guides for doors and wells. */
#ifndef CR_WORLD_GUIDED_VILLAGE_EDITS_H
#define CR_WORLD_GUIDED_VILLAGE_EDITS_H

#include "guides/guides.h"
#include "settlement/planner.h"

typedef struct cr_village_editor {
    const craton_guides *guides;
    bool *is_seen;                  /* For each guide, set when it is looked up. It may be NULL. */
    const craton_context *warnings; /* NULL is silent. */
} cr_village_editor;

/* Between planning a village, which has its id, and settling it. */
craton_status cr_edit_doors(const cr_village_editor *editor, const cr_village_planner *planner,
                            cr_village_layout *village);

/* Once all are settled. */
craton_status cr_edit_well(const cr_village_editor *editor, const cr_village_planner *planner,
                           cr_village_layout *village);

/* Makes known the ids of all that a village with so many houses might have had, and warns of a Move
 * of what it lacks. `village` is NULL if there is none. */
void cr_pass_over_missing_parts(const cr_village_editor *editor, uint64_t id, uint32_t houses,
                                const cr_village_layout *village);

#endif
