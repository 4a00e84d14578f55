/* A small pool of threads that starts on first use and starts afresh in a forked child. Any number
 * of threads may offer it work at once, and it divides its threads evenly among them. */
#ifndef CR_CORE_POOL_H
#define CR_CORE_POOL_H

#include "core/platform.h"
#include "craton/context.h"

#include <stdatomic.h>

/* All zero is an idle pool with no threads. */
typedef struct cr_pool {
    /* The process that is setting it up, or 0. A plain flag could stay set across a fork. */
    _Atomic int64_t claimed_by;
    _Atomic int64_t threads_process; /* The process in which the rest is real. */
    cr_monitor monitor;
    cr_thread threads[CRATON_MAX_THREADS];
    uint32_t thread_count;
    bool stopping;

    struct cr_pool_offer *offers; /* The oldest first. */
    atomic_uint offers_made;
} cr_pool;

/* Does one task, or returns false if none is left. No two run at once with the same `worker`. */
typedef bool (*cr_pool_step)(void *data, uint32_t worker);

/* Steps as worker 0 on the calling thread until the work is done. Meanwhile the pool's threads may
 * step as workers 1 to `workers` - 1. */
void cr_pool_share(cr_pool *pool, uint32_t workers, cr_pool_step step, void *data);

void cr_pool_stop(cr_pool *pool);

#endif
