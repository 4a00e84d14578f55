#include "io/heightmap_note.h"

#include "craton/grid.h"
#include "io/file.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NOTE_SIZE = 1 << 16 };

craton_status cr_note_find(const char *path, cr_scratch *work, cr_note *note, craton_error *error)
{
    size_t size = strlen(path) + sizeof ".json";
    char *note_path = cr_scratch_allocate(work, size, 1, error);
    if (!note_path)
        return CRATON_ERROR_MEMORY;
    (void)snprintf(note_path, size, "%s.json", path);
    *note = (cr_note){.path = note_path};

    craton_error cause;
    craton_buffer *text = NULL;
    const cr_json *root = NULL;
    craton_status status = cr_file_read(work->context, note_path, MAX_NOTE_SIZE, &text, &cause);
    if (status == CRATON_OK)
        status = cr_json_parse(text->data, text->size, work, &root, &cause);
    craton_buffer_release(text);
    if (status == CRATON_ERROR_MEMORY)
        return CR_FAIL(error, CRATON_ERROR_MEMORY, "%s", cause.message);

    const cr_json *kind = status == CRATON_OK ? cr_json_find(root, "kind") : NULL;
    if (kind && kind->type == CR_JSON_STRING && strcmp(kind->string, "heightmap") == 0)
        note->content = root;
    return CRATON_OK;
}

static craton_status read_side(const cr_note *note, const char *key, int32_t *side,
                               craton_error *error)
{
    const cr_json *value = cr_json_find(note->content, key);
    double number = value && value->type == CR_JSON_NUMBER ? value->number : 0;
    if (number < 1 || number > CRATON_MAX_GRID_SIDE || number != (int32_t)number)
        return CR_FAIL(error, CRATON_ERROR_FORMAT,
                       "the %s in %.400s must be a whole number from 1 to %d", key,
                       cr_path_name(note->path), CRATON_MAX_GRID_SIDE);
    *side = (int32_t)number;
    return CRATON_OK;
}

craton_status cr_note_size(const cr_note *note, int32_t *width, int32_t *height,
                           craton_error *error)
{
    CR_TRY(read_side(note, "width", width, error));
    return read_side(note, "height", height, error);
}
