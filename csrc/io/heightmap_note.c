#include "io/heightmap_note.h"

#include "core/maths.h"
#include "core/names.h"
#include "core/recipe.h"
#include "craton/grid.h"
#include "io/file.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NOTE_SIZE = 1 << 16 };

/* Also in capitals, if only that is there. */
static const char *path_of_note(const char *path, cr_scratch *work, craton_error *error)
{
    size_t size = strlen(path) + sizeof ".json";
    char *note_path = cr_scratch_allocate(work, size, 1, error);
    static const char *const endings[] = {".json", ".JSON", ".json"};
    cr_entry entry;
    for (size_t i = 0; note_path && i < CR_COUNT(endings); i++) {
        (void)snprintf(note_path, size, "%s%s", path, endings[i]);
        if (cr_disk_examine(note_path, &entry) == 0)
            break;
    }
    return note_path;
}

/* Whether the text has our kind in quotes, in any case or encoding, however broken its JSON is. */
static bool claims_to_be_ours(const craton_buffer *text)
{
    static const char mark[] = "\"kind\":\"heightmap\"";
    const char *letters = text->data;
    size_t matched = 0;
    for (size_t i = 0; i < text->size && mark[matched]; i++)
        if ((unsigned char)letters[i] > ' ')
            matched = cr_lower(letters[i]) == mark[matched] ? matched + 1 : letters[i] == '"';
    return !mark[matched];
}

craton_status cr_note_find(const char *path, cr_scratch *work, cr_note *note, craton_error *error)
{
    *note = (cr_note){.path = path_of_note(path, work, error)};
    if (!note->path)
        return CRATON_ERROR_MEMORY;
    craton_error cause;
    craton_buffer *text = NULL;
    craton_status status = cr_file_read(work->context, note->path, MAX_NOTE_SIZE, &text, &cause);
    if (status == CRATON_ERROR_MEMORY)
        return CR_FAIL(error, CRATON_ERROR_MEMORY, "%s", cause.message);
    if (status == CRATON_OK && (text->size == 0 || claims_to_be_ours(text))) {
        note->owner = CR_NOTE_OURS;
        char *copy = cr_scratch_allocate(work, text->size, 1, error);
        if (copy)
            note->text = memcpy(copy, text->data, text->size);
        note->size = text->size;
    } else if (status == CRATON_OK || status == CRATON_ERROR_LIMIT) {
        note->owner = CR_NOTE_FOREIGN;
    }
    craton_buffer_release(text);
    return note->owner == CR_NOTE_OURS && !note->text ? CRATON_ERROR_MEMORY : CRATON_OK;
}

static craton_status read_side(const cr_note *note, const cr_json *root, const char *key,
                               int32_t *side, craton_error *error)
{
    const cr_json *value = cr_json_find(root, key);
    double number = value && value->type == CR_JSON_NUMBER ? value->number : 0;
    if (number < 1 || number > CRATON_MAX_GRID_SIDE || number != (int32_t)number)
        return CR_FAIL(error, CRATON_ERROR_FORMAT,
                       "the %s in %.400s must be a whole number from 1 to %d", key,
                       cr_path_name(note->path), CRATON_MAX_GRID_SIDE);
    *side = (int32_t)number;
    return CRATON_OK;
}

craton_status cr_note_size(const cr_note *note, cr_scratch *work, int32_t *width, int32_t *height,
                           craton_error *error)
{
    const cr_json *root = NULL;
    craton_status status = cr_json_parse(note->text, note->size, work, &root, error);
    if (status == CRATON_OK)
        status = cr_json_check_case(root, "kind", error);
    if (status == CRATON_OK)
        status = cr_recipe_check_given(root, "heightmap", 1, error);
    if (status != CRATON_OK) {
        cr_prefix_error(error, "its size is noted in %.400s", cr_path_name(note->path));
        return status;
    }
    CR_TRY(read_side(note, root, "width", width, error));
    return read_side(note, root, "height", height, error);
}
