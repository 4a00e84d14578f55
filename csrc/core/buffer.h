/* The inside of a shared buffer. */
#ifndef CR_CORE_BUFFER_H
#define CR_CORE_BUFFER_H

#include "core/memory.h"
#include "craton/buffer.h"

struct craton_buffer {
    cr_object object;
    void *data;
    size_t size;
    craton_buffer *whole; /* The buffer that `data` lies in, or NULL if it is this one's own. */
};

/* Unset memory for `count` items. */
craton_status cr_buffer_create(craton_context *context, size_t count, size_t item_size,
                               craton_buffer **buffer, craton_error *error);

craton_status cr_buffer_copy(craton_context *context, const void *items, size_t count,
                             size_t item_size, craton_buffer **buffer, craton_error *error);

/* A stretch of `whole`, which it retains. */
craton_status cr_buffer_slice(craton_buffer *whole, size_t start, size_t size,
                              craton_buffer **buffer, craton_error *error);

/* Takes over a block from `cr_allocate`, and frees it if that fails. */
craton_status cr_buffer_adopt(craton_context *context, void *data, size_t size,
                              craton_buffer **buffer, craton_error *error);

#endif
