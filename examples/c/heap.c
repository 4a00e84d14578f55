#include "heap.h"

#include <stdlib.h>

void *heap_allocate(heap *heap, size_t size, size_t alignment)
{
    void *memory = NULL;
    size_t padded = (size + alignment - 1) / alignment * alignment; /* As aligned_alloc asks. */
    if (atomic_fetch_add(&heap->used, size) + size <= heap->budget)
        memory = aligned_alloc(alignment, padded);
    if (!memory)
        atomic_fetch_sub(&heap->used, size);
    return memory;
}

void heap_free(heap *heap, void *memory, size_t size)
{
    atomic_fetch_sub(&heap->used, size);
    free(memory);
}
