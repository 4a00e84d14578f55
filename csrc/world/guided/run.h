/* What a stage keeps while it runs beside its twin: the twin's warnings, and the edits it has seen.
 */
#ifndef CR_WORLD_GUIDED_RUN_H
#define CR_WORLD_GUIDED_RUN_H

#include "core/context.h"
#include "core/text.h"
#include "world/world.h"

typedef struct cr_guided_run {
    cr_warning_trap trap;
    cr_text twin_warnings; /* Each ends in a zero byte. */
    bool *is_edit_seen;    /* For each guide. */
} cr_guided_run;

/* Sets `world->guided_run`. End it even after a failure. */
craton_status cr_guided_run_begin(craton_world *world, cr_guided_run *state, craton_error *error);
void cr_guided_run_end(craton_world *world);

/* The Remove or Move of a place, or NULL. A running stage asks this of every place that it or its
 * twin has, which is also how the id comes to be known. */
const cr_guide *cr_world_edit(const craton_world *world, uint64_t id);

static inline bool cr_is_removal(const cr_guide *edit)
{
    return edit && edit->kind == CRATON_GUIDE_REMOVE;
}

/* Whether `edit`, which may be NULL, is a Move. If so, `to` gets its goal. */
bool cr_is_move(const cr_guide *edit, cr_vec2 *to);

/* The twin's warnings are muted. This issues those that hold the text `part`, for a stage that has
 * kept what they speak of. "" gives them all. */
void cr_repeat_twin_warnings(const craton_world *world, const char *part);

/* For an edit whose id nothing has: refuses it, or with `missing_ok` warns. */
craton_status cr_judge_unknown_id(const craton_context *context, const cr_guide *edit,
                                  craton_error *error);

/* After a stage has run: refuses an edit for it whose id nothing has, and warns of one not made. */
craton_status cr_check_edits(const craton_world *world, craton_error *error);

#endif
