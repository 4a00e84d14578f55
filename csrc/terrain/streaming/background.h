/* A thread that builds one batch of chunks at a time. It starts on first use, and afresh in a
 * forked child. All of these are for the owner's thread. */
#ifndef CR_TERRAIN_STREAMING_BACKGROUND_H
#define CR_TERRAIN_STREAMING_BACKGROUND_H

#include "core/platform.h"
#include "terrain/streaming/source.h"

/* Small enough that the nearest ground shows soon, and that little is wasted on a player who has
 * left. Each request may bring eight neighbours to restitch. */
enum { CR_BATCH_REQUESTS = 32, CR_BATCH_CAPACITY = 9 * CR_BATCH_REQUESTS };

/* All zero is idle, with no thread. */
typedef struct cr_background {
    /* These are the thread's from `cr_background_start` until `cr_background_is_ready`. */
    const cr_chunk_source *source;
    craton_chunk_entry batch[CR_BATCH_CAPACITY]; /* Each chunk is NULL, or one to overwrite. */
    uint32_t count;                              /* The owner sets it to 0 on taking the batch. */
    craton_chunk *previous[CR_BATCH_CAPACITY];   /* Held until the batch is built, or NULL. */
    craton_chunk *retired;                       /* A list, which the thread releases. */
    craton_status status;
    craton_error error;
    cr_chunk_scratch scratch;

    int64_t process; /* The one in which `thread` and `monitor` are real, or 0. */
    cr_thread thread;
    cr_monitor monitor;
    atomic_bool is_building;
    atomic_bool is_stopping;
} cr_background;

/* Where the system gives no thread, it builds the batch before it returns. */
void cr_background_start(cr_background *background, const cr_chunk_source *source);

/* Whether the batch is the owner's again. One that a fork cut short comes back empty. */
bool cr_background_is_ready(cr_background *background);

void cr_background_wait(cr_background *background);

/* Cancels its work, stops the thread, and releases any batch that was not taken. */
void cr_background_release(cr_background *background);

#endif
