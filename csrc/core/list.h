/* A growing array of items of one size. */
#ifndef CR_CORE_LIST_H
#define CR_CORE_LIST_H

#include "core/buffer.h"

typedef struct cr_list {
    craton_context *context;
    size_t item_size;
    void *items; /* Moves when the list grows. */
    size_t count;
    size_t capacity;
} cr_list;

#define CR_LIST(owner, type) ((cr_list){.context = (owner), .item_size = sizeof(type)})

/* Makes room for `extra` more items, so that adding them cannot fail. */
craton_status cr_list_reserve(cr_list *list, size_t extra, craton_error *error);

/* Adds `count` unset items and returns the first, or NULL when out of memory. */
void *cr_list_grow(cr_list *list, size_t count, craton_error *error);

craton_status cr_list_append(cr_list *list, const void *items, size_t count, craton_error *error);

/* Hands the items to a buffer without copying. The list is empty afterwards, even on failure. */
craton_status cr_list_to_buffer(cr_list *list, craton_buffer **buffer, craton_error *error);

void cr_list_release(cr_list *list);

#endif
