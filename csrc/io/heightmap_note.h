/* The note "<path>.json", which records what a saved heightmap's own format cannot. */
#ifndef CR_IO_HEIGHTMAP_NOTE_H
#define CR_IO_HEIGHTMAP_NOTE_H

#include "core/json.h"

typedef struct cr_note {
    const char *path;
    const cr_json *content; /* NULL if there is no such file, or if it is another program's. */
} cr_note;

/* Looks beside the heightmap file `path`. The note lives in `work`. */
craton_status cr_note_find(const char *path, cr_scratch *work, cr_note *note, craton_error *error);

/* The size in a note that has content. An error names the note. */
craton_status cr_note_size(const cr_note *note, int32_t *width, int32_t *height,
                           craton_error *error);

#endif
