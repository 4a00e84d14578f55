#include "world/guided/run.h"

#include "guides/messages.h"
#include "world/guided/stages.h"
#include "world/places.h"

#include <inttypes.h>
#include <string.h>

static void hold_warning(void *text, const char *message)
{
    cr_text_bytes(text, message, strlen(message) + 1);
}

craton_status cr_guided_run_begin(craton_world *world, cr_guided_run *state, craton_error *error)
{
    craton_context *context = world->object.context;
    *state = (cr_guided_run){.trap = {.take = hold_warning, .data = &state->twin_warnings},
                             .twin_warnings = cr_text_begin(context, error),
                             .is_edit_seen =
                                 cr_allocate(context, world->guides->count, sizeof(bool), error)};
    world->guided_run = state;
    if (!state->is_edit_seen)
        return CRATON_ERROR_MEMORY;
    memset(state->is_edit_seen, 0, world->guides->count * sizeof(bool));
    return CRATON_OK;
}

void cr_guided_run_end(craton_world *world)
{
    cr_text_release(&world->guided_run->twin_warnings);
    cr_free(world->guided_run->is_edit_seen);
    world->guided_run = NULL;
}

const cr_guide *cr_world_edit(const craton_world *world, uint64_t id)
{
    const cr_guide *edit = cr_find_edit(world->guides, id);
    if (edit && world->guided_run)
        world->guided_run->is_edit_seen[edit->index] = true;
    return edit;
}

bool cr_is_move(const cr_guide *edit, cr_vec2 *to)
{
    if (!edit || edit->kind != CRATON_GUIDE_MOVE)
        return false;
    const craton_move_guide_options *move = edit->options;
    *to = (cr_vec2){move->to[0], move->to[1]};
    return true;
}

void cr_repeat_twin_warnings(const craton_world *world, const char *part)
{
    if (!world->guided_run)
        return;
    const cr_list *bytes = &world->guided_run->twin_warnings.bytes;
    for (size_t at = 0; at < bytes->count;) {
        const char *message = (const char *)bytes->items + at;
        if (strstr(message, part))
            cr_warn(world->object.context, "%s", message);
        at += strlen(message) + 1;
    }
}

/* Edits that the stage did not see */

enum { IN_WORLD, IN_TWIN };

static bool is_unseen(const craton_world *world, const cr_guide *guide)
{
    return cr_is_edit(guide) && !world->guided_run->is_edit_seen[guide->index] &&
           cr_stages_of_guide(guide, world->style).last == world->stage->info.id;
}

static craton_status note_places(const craton_world *world, uint64_t where, cr_map *ids,
                                 craton_error *error)
{
    cr_list places = CR_LIST(ids->context, craton_place);
    craton_status status = cr_list_places(world, &places, error);
    for (size_t i = 0; i < places.count && status == CRATON_OK; i++)
        status = cr_map_put(ids, ((const craton_place *)places.items)[i].id, where, 0, error);
    cr_list_release(&places);
    return status;
}

static bool may_be_missing(const cr_guide *edit)
{
    return cr_is_removal(edit) ? ((const craton_remove_guide_options *)edit->options)->missing_ok
                               : ((const craton_move_guide_options *)edit->options)->missing_ok;
}

craton_status cr_judge_unknown_id(const craton_context *context, const cr_guide *edit,
                                  craton_error *error)
{
    if (!may_be_missing(edit))
        return CR_GUIDE_FAIL(edit, error,
                             "no place has the id %" PRIu64
                             "; take an id from the places of a world "
                             "with the same seed and options, or set missing_ok",
                             edit->id);
    cr_guide_warn(context, edit, "no place has the id %" PRIu64 ", so it has no effect", edit->id);
    return CRATON_OK;
}

static craton_status judge(const craton_world *world, const cr_guide *edit, const cr_map *ids,
                           craton_error *error)
{
    const craton_context *context = world->object.context;
    if (cr_map_find(ids, edit->id, IN_WORLD) != CR_ABSENT)
        cr_guide_warn(context, edit, "that place was left as it is");
    else if (cr_map_find(ids, edit->id, IN_TWIN) != CR_ABSENT ||
             cr_find_guide(world->guides, edit->id)) {
        if (!cr_is_removal(edit))
            cr_guide_warn(context, edit, "another guide has taken that place away");
    } else
        return cr_judge_unknown_id(context, edit, error);
    return CRATON_OK;
}

static craton_status judge_all(const craton_world *world, cr_map *ids, craton_error *error)
{
    CR_TRY(note_places(world, IN_WORLD, ids, error));
    CR_TRY(note_places(world->twin, IN_TWIN, ids, error));
    for (size_t i = 0; i < world->guides->count; i++)
        if (is_unseen(world, &world->guides->items[i]))
            CR_TRY(judge(world, &world->guides->items[i], ids, error));
    return CRATON_OK;
}

craton_status cr_check_edits(const craton_world *world, craton_error *error)
{
    bool has_unseen = false;
    for (size_t i = 0; i < world->guides->count; i++)
        has_unseen |= is_unseen(world, &world->guides->items[i]);
    cr_map ids = {.context = world->object.context};
    craton_status status = has_unseen ? judge_all(world, &ids, error) : CRATON_OK;
    cr_map_release(&ids);
    return status;
}
