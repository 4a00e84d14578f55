/* A thread that works for a caller on another. A context's hooks for progress and warnings belong
 * to the caller's thread, so nothing that a worker does reaches them, however deep. */
#ifndef CR_CORE_WORKER_H
#define CR_CORE_WORKER_H

#include "core/platform.h"

#include <stdatomic.h>

/* Makes this thread a worker, whose jobs are cancelled once `*stop` is set. NULL ends that. */
static inline void cr_set_worker_flag(atomic_bool *stop)
{
    cr_set_thread_value((void *)stop);
}

/* NULL on a thread that is no worker. */
static inline atomic_bool *cr_worker_flag(void)
{
    return cr_thread_value();
}

#endif
