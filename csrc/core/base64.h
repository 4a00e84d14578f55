/* Base64 with the standard alphabet and padding. */
#ifndef CR_CORE_BASE64_H
#define CR_CORE_BASE64_H

#include <stdbool.h>
#include <stddef.h>

static inline size_t cr_base64_length(size_t size)
{
    return (size + 2) / 3 * 4;
}

/* `text` has `cr_base64_length(size)` characters, with no zero after them. */
void cr_base64_encode(const void *bytes, size_t size, char *text);
bool cr_base64_decode(const char *text, void *bytes, size_t size);

#endif
