/* The note "<path>.json", which records what a saved heightmap's own format cannot. */
#ifndef CR_IO_HEIGHTMAP_NOTE_H
#define CR_IO_HEIGHTMAP_NOTE_H

#include "core/json.h"

/* A damaged or empty note is still ours: passing over it could give a map the wrong size. */
typedef enum cr_note_owner { CR_NOTE_ABSENT, CR_NOTE_OURS, CR_NOTE_FOREIGN } cr_note_owner;

typedef struct cr_note {
    const char *path;
    cr_note_owner owner;
    const char *text; /* Only if it is ours. */
    size_t size;
} cr_note;

/* Looks beside the heightmap file `path`. The note lives in `work`. */
craton_status cr_note_find(const char *path, cr_scratch *work, cr_note *note, craton_error *error);

/* The size in a note of ours. An error names the note. */
craton_status cr_note_size(const cr_note *note, cr_scratch *work, int32_t *width, int32_t *height,
                           craton_error *error);

#endif
