/* A small pool of threads that starts on first use and starts afresh in a forked child. */
#ifndef CR_CORE_POOL_H
#define CR_CORE_POOL_H

#include "core/platform.h"
#include "craton/context.h"

#include <stdatomic.h>

/* All zero is an idle pool with no threads. */
typedef struct cr_pool {
    /* The process that is running a batch, or 0. A plain flag could stay set across a fork. */
    _Atomic int64_t claimed_by;
    int64_t threads_process; /* The process in which `threads` and `monitor` are real. */
    cr_monitor monitor;
    cr_thread threads[CRATON_MAX_THREADS];
    uint32_t thread_count;
    bool stopping;

    craton_task task;
    void *task_data;
    uint32_t next_index;
    uint32_t index_count;
    uint32_t running;
} cr_pool;

/* Runs task 0 on the calling thread, and offers tasks 1 to `count` - 1 to the pool's threads until
 * it returns. They may never start, so task 0 must be able to finish the work alone. */
void cr_pool_share(cr_pool *pool, uint32_t count, craton_task task, void *task_data);

void cr_pool_stop(cr_pool *pool);

#endif
