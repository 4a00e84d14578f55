/* Memory from a context: single blocks, scratch for one call, and reference-counted objects.
 * A function that returns NULL has set `error` to CRATON_ERROR_MEMORY. */
#ifndef CR_CORE_MEMORY_H
#define CR_CORE_MEMORY_H

#include "core/error.h"
#include "craton/context.h"

#include <stdatomic.h>

enum { CR_ALIGNMENT = 64 };

/* Unset memory for `count` items, aligned to CR_ALIGNMENT. A count of 0 is fine. */
void *cr_allocate(craton_context *context, size_t count, size_t item_size, craton_error *error);
void cr_free(void *memory);

/* Blocks with one owner and one release. Start with `cr_scratch work = {.context = context}`. */
typedef struct cr_scratch {
    craton_context *context;
    void *newest;
} cr_scratch;

void *cr_scratch_allocate(cr_scratch *work, size_t count, size_t item_size, craton_error *error);
void *cr_scratch_zeros(cr_scratch *work, size_t count, size_t item_size, craton_error *error);
void cr_scratch_release(cr_scratch *work);

/* The first member of every handle. */
typedef struct cr_object {
    atomic_uint references;
    craton_context *context;
} cr_object;

/* A zeroed object with one reference. It keeps its context alive. */
void *cr_object_create(craton_context *context, size_t size, craton_error *error);
void cr_object_retain(const void *object);

/* True if that was the last reference: release the members, then call `cr_object_destroy`. */
bool cr_object_release(const void *object);
void cr_object_destroy(void *object);

#endif
