/* A game that was compiled against the frozen headers, and never again. */
#ifndef RELEASED_PROGRAM_H
#define RELEASED_PROGRAM_H

#include "frozen/craton/craton.h"

extern craton_error last_error;

void require(int holds, const char *what);
#define MUST(function, ...) require(function(__VA_ARGS__, &last_error) == CRATON_OK, #function)

/* Default options in a heap block with no byte to spare, so that ASan sees any access past it. The
 * block has either all `size` bytes or, as if from a still older header, only the first `needed`.
 * It lasts until the tour ends. */
void *new_options(const char *topic, size_t size, size_t needed);

#define TYPE(topic) craton_##topic##_options
#define END_OF(topic, member) (offsetof(TYPE(topic), member) + sizeof(((TYPE(topic) *)0)->member))

/* Options in which members up to `last` may be set. */
#define UP_TO(topic, last)                                                                         \
    ((TYPE(topic) *)new_options(#topic, sizeof(TYPE(topic)), END_OF(topic, last)))
#define DEFAULTS(topic) UP_TO(topic, struct_size)

/* Adds a result to the tour's hash. */
void note(const void *bytes, size_t size);

/* Uses every kind of object, and every options struct. */
void tour(craton_context *context);

#endif
