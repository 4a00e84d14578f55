/* WebAssembly has one thread and no processes, so its callers do all the work themselves. */
#include "core/platform.h"

#include <stdlib.h>
#include <time.h>

void *cr_system_allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    void *memory = NULL;
    return posix_memalign(&memory, alignment, size) == 0 ? memory : NULL;
}

void cr_system_deallocate(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
    free(memory);
}

uint32_t cr_core_count(void)
{
    return 1;
}

int64_t cr_process_id(void)
{
    return 1;
}

double cr_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool cr_thread_start(cr_thread *thread, void *(*run)(void *), void *data)
{
    (void)run;
    (void)data;
    *thread = 0;
    return false;
}

void cr_thread_join(cr_thread thread)
{
    (void)thread;
}

void cr_run_once(cr_once *once, void (*run)(void))
{
    if (!*once)
        run();
    *once = true;
}

static void *thread_value;

void *cr_thread_value(void)
{
    return thread_value;
}

void cr_set_thread_value(void *value)
{
    thread_value = value;
}

void cr_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    (void)before;
    (void)in_parent;
    (void)in_child;
}

#define NOBODY_TO_WAIT_FOR(name)                                                                   \
    void cr_monitor_##name(cr_monitor *monitor)                                                    \
    {                                                                                              \
        (void)monitor;                                                                             \
    }

NOBODY_TO_WAIT_FOR(init)
NOBODY_TO_WAIT_FOR(destroy)
NOBODY_TO_WAIT_FOR(lock)
NOBODY_TO_WAIT_FOR(unlock)
NOBODY_TO_WAIT_FOR(wait)
NOBODY_TO_WAIT_FOR(wake_all)
