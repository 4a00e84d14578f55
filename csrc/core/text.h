/* Building text or bytes piece by piece. Running out of memory is remembered and reported once, by
 * `cr_text_finish`, so that writers read straight through. */
#ifndef CR_CORE_TEXT_H
#define CR_CORE_TEXT_H

#include "core/list.h"

typedef struct cr_text {
    cr_list bytes;
    craton_status status;
    craton_error *error;
} cr_text;

cr_text cr_text_begin(craton_context *context, craton_error *error);

void cr_text_bytes(cr_text *text, const void *bytes, size_t size);
void cr_text_add(cr_text *text, const char *string);
void cr_text_integer(cr_text *text, int64_t value);

/* Both read back exactly, and ignore the locale. */
void cr_text_double(cr_text *text, double value);
void cr_text_float(cr_text *text, float value);

/* Hands the text to a buffer, with a zero byte after it, and releases `text` even on failure. */
craton_status cr_text_finish(cr_text *text, craton_buffer **buffer);

void cr_text_release(cr_text *text);

#endif
