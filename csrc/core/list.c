#include "core/list.h"

#include <string.h>

enum { SMALLEST_CAPACITY = 16 };

craton_status cr_list_reserve(cr_list *list, size_t extra, craton_error *error)
{
    if (list->items && extra <= list->capacity - list->count)
        return CRATON_OK;
    size_t needed = extra <= SIZE_MAX - list->count ? list->count + extra : SIZE_MAX;
    size_t doubled = list->capacity > 0 ? 2 * list->capacity : SMALLEST_CAPACITY;
    size_t capacity = needed > doubled ? needed : doubled;
    void *items = cr_allocate(list->context, capacity, list->item_size, error);
    if (!items)
        return CRATON_ERROR_MEMORY;
    if (list->items)
        memcpy(items, list->items, list->count * list->item_size);
    cr_free(list->items);
    list->items = items;
    list->capacity = capacity;
    return CRATON_OK;
}

void *cr_list_grow(cr_list *list, size_t count, craton_error *error)
{
    if (cr_list_reserve(list, count, error) != CRATON_OK)
        return NULL;
    void *first = (char *)list->items + list->count * list->item_size;
    list->count += count;
    return first;
}

craton_status cr_list_append(cr_list *list, const void *items, size_t count, craton_error *error)
{
    void *first = cr_list_grow(list, count, error);
    if (!first)
        return CRATON_ERROR_MEMORY;
    if (count > 0)
        memcpy(first, items, count * list->item_size);
    return CRATON_OK;
}

craton_status cr_list_to_buffer(cr_list *list, craton_buffer **buffer, craton_error *error)
{
    *buffer = NULL;
    CR_TRY(cr_list_reserve(list, 0, error));
    cr_list taken = *list;
    list->items = NULL;
    cr_list_release(list);
    return cr_buffer_adopt(taken.context, taken.items, taken.count * taken.item_size, buffer,
                           error);
}

void cr_list_release(cr_list *list)
{
    cr_free(list->items);
    list->items = NULL;
    list->count = list->capacity = 0;
}
