/* The game's allocator: a fixed budget for one subsystem. Any thread may call it. */
#ifndef HEAP_H
#define HEAP_H

#include <stdatomic.h>
#include <stddef.h>

typedef struct heap {
    size_t budget;
    atomic_size_t used;
} heap;

/* Returns NULL rather than go over the budget. */
void *heap_allocate(heap *heap, size_t size, size_t alignment);
void heap_free(heap *heap, void *memory, size_t size);

#endif
