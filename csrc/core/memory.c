#include "core/memory.h"

#include "core/context.h"

#include <string.h>

/* Lies CR_ALIGNMENT bytes before every block. */
typedef struct block_header {
    craton_context *context;
    size_t size;
    void *older; /* The next block of the same scratch. */
} block_header;

static block_header *header_of(void *memory)
{
    return (block_header *)((char *)memory - CR_ALIGNMENT);
}

static bool charge(craton_context *context, size_t size, craton_error *error)
{
    uint64_t limit = context->memory_limit;
    uint64_t used = context->memory_used;
    do {
        if (limit != 0 && used + size > limit) {
            cr_set_error(error, CRATON_ERROR_MEMORY,
                         "%zu more bytes would pass the memory limit of %llu (%llu are in use)",
                         size, (unsigned long long)limit, (unsigned long long)used);
            return false;
        }
    } while (!atomic_compare_exchange_weak(&context->memory_used, &used, used + size));

    uint64_t peak = context->memory_peak;
    while (peak < used + size &&
           !atomic_compare_exchange_weak(&context->memory_peak, &peak, used + size)) {
    }
    return true;
}

void *cr_allocate(craton_context *context, size_t count, size_t item_size, craton_error *error)
{
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX - CR_ALIGNMENT) {
        cr_set_error(error, CRATON_ERROR_MEMORY, "%zu items of %zu bytes cannot fit in memory",
                     count, item_size);
        return NULL;
    }
    size += CR_ALIGNMENT;
    if (!charge(context, size, error))
        return NULL;
    block_header *header = context->hooks.allocate(context->hooks.user, size, CR_ALIGNMENT);
    if (!header) {
        context->memory_used -= size;
        cr_set_error(error, CRATON_ERROR_MEMORY, "out of memory for %zu bytes", size);
        return NULL;
    }
    atomic_fetch_add_explicit(&context->allocation_count, 1, memory_order_relaxed);
    *header = (block_header){.context = context, .size = size};
    return (char *)header + CR_ALIGNMENT;
}

void cr_free(void *memory)
{
    if (!memory)
        return;
    block_header *header = header_of(memory);
    craton_context *context = header->context;
    context->memory_used -= header->size;
    context->hooks.deallocate(context->hooks.user, header, header->size);
}

void *cr_scratch_allocate(cr_scratch *work, size_t count, size_t item_size, craton_error *error)
{
    void *memory = cr_allocate(work->context, count, item_size, error);
    if (memory) {
        header_of(memory)->older = work->newest;
        work->newest = memory;
    }
    return memory;
}

void *cr_scratch_zeros(cr_scratch *work, size_t count, size_t item_size, craton_error *error)
{
    void *memory = cr_scratch_allocate(work, count, item_size, error);
    if (memory)
        memset(memory, 0, count * item_size);
    return memory;
}

void cr_scratch_release(cr_scratch *work)
{
    while (work->newest) {
        void *memory = work->newest;
        work->newest = header_of(memory)->older;
        cr_free(memory);
    }
}

void *cr_object_create(craton_context *context, size_t size, craton_error *error)
{
    cr_object *object = cr_allocate(context, 1, size, error);
    if (!object)
        return NULL;
    memset(object, 0, size);
    atomic_init(&object->references, 1);
    object->context = context;
    craton_context_retain(context);
    return object;
}

void cr_object_retain(const void *object)
{
    if (object)
        atomic_fetch_add_explicit(&((cr_object *)object)->references, 1, memory_order_relaxed);
}

bool cr_object_release(const void *object)
{
    return object && atomic_fetch_sub(&((cr_object *)object)->references, 1) == 1;
}

void cr_object_destroy(void *object)
{
    craton_context *context = ((cr_object *)object)->context;
    cr_free(object);
    craton_context_release(context);
}

uint64_t craton_context_memory_used(const craton_context *context)
{
    return context ? context->memory_used : 0;
}

uint64_t craton_context_take_memory_peak(craton_context *context)
{
    return context ? atomic_exchange(&context->memory_peak, context->memory_used) : 0;
}

uint64_t craton_context_allocation_count(const craton_context *context)
{
    return context ? context->allocation_count : 0;
}
