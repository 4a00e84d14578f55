/* What a thread is doing for others, which bears on every job that it starts, however deep. */
#ifndef CR_CORE_WORKER_H
#define CR_CORE_WORKER_H

#include "core/platform.h"

#include <stdatomic.h>

typedef struct cr_thread_role {
    /* Given if it works for a caller on another thread. It then calls no hook for progress or
     * warnings, which belong to that thread, and its jobs are cancelled once this is set. */
    const atomic_bool *stop;
    /* Others may be waiting for what it makes. A host's `parallel_for` could run one of them on
     * this very thread, which would then wait for itself. */
    bool is_awaited;
} cr_thread_role;

static inline cr_thread_role cr_current_role(void)
{
    const cr_thread_role *role = cr_thread_value();
    return role ? *role : (cr_thread_role){0};
}

/* Returns the last, to put back before `role` goes out of scope. */
static inline cr_thread_role *cr_swap_role(cr_thread_role *role)
{
    cr_thread_role *last = cr_thread_value();
    cr_set_thread_value(role);
    return last;
}

#endif
