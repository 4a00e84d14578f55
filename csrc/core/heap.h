/* A priority queue of indices. Equal keys leave in an order that depends only on the calls made. */
#ifndef CR_CORE_HEAP_H
#define CR_CORE_HEAP_H

#include "core/list.h"

typedef struct cr_heap_item {
    double key;
    uint32_t index;
} cr_heap_item;

/* A heap is a `CR_LIST(context, cr_heap_item)`. */
static inline craton_status cr_heap_push(cr_list *heap, double key, uint32_t index,
                                         craton_error *error)
{
    if (heap->count == heap->capacity)
        CR_TRY(cr_list_reserve(heap, 1, error));
    cr_heap_item *items = heap->items;
    size_t at = heap->count++;
    for (; at > 0 && key < items[(at - 1) / 2].key; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = (cr_heap_item){key, index};
    return CRATON_OK;
}

/* Takes the lowest key from a heap that is not empty. */
static inline cr_heap_item cr_heap_pop(cr_list *heap)
{
    cr_heap_item *items = heap->items;
    cr_heap_item lowest = items[0];
    size_t count = --heap->count;
    cr_heap_item last = items[count];
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child +=
            items[child + 1].key < items[child].key; /* At worst that is `last`, still there. */
        if (!(items[child].key < last.key))
            break;
        items[at] = items[child];
        at = child;
    }
    items[at] = last;
    return lowest;
}

#endif
