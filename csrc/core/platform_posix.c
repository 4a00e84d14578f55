#include "core/platform.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

void *cr_system_allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    /* Faulting a large block in by huge pages is about six times faster. */
    bool large = size >= (size_t)2 * HUGE_PAGE;
    void *memory = NULL;
    if (posix_memalign(&memory, large ? HUGE_PAGE : alignment, size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (large)
        (void)madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

void cr_system_deallocate(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
    free(memory);
}

uint32_t cr_core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

int64_t cr_process_id(void)
{
    return getpid();
}

double cr_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool cr_thread_start(cr_thread *thread, void *(*run)(void *), void *data)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    (void)pthread_attr_setstacksize(&attributes, CR_THREAD_STACK);

    /* The new thread inherits a full mask, so the host's signals keep going to its own threads. */
    sigset_t all;
    sigset_t before;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, &attributes, run, data) == 0;
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    (void)pthread_attr_destroy(&attributes);
    return started;
}

void cr_thread_join(cr_thread thread)
{
    (void)pthread_join(thread, NULL);
}

void cr_run_once(cr_once *once, void (*run)(void))
{
    (void)pthread_once(once, run);
}

/* Unlike _Thread_local, a key needs nothing from the dynamic loader. */
static pthread_key_t value_key;
static bool has_value_key;

static void create_value_key(void)
{
    has_value_key = pthread_key_create(&value_key, NULL) == 0;
}

static bool find_value_key(void)
{
    static cr_once once = CR_ONCE_INIT;
    cr_run_once(&once, create_value_key);
    return has_value_key;
}

void *cr_thread_value(void)
{
    return find_value_key() ? pthread_getspecific(value_key) : NULL;
}

void cr_set_thread_value(void *value)
{
    if (find_value_key())
        (void)pthread_setspecific(value_key, value);
}

void cr_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    (void)pthread_atfork(before, in_parent, in_child);
}

void cr_monitor_init(cr_monitor *monitor)
{
    (void)pthread_mutex_init(&monitor->mutex, NULL);
    (void)pthread_cond_init(&monitor->changed, NULL);
}

void cr_monitor_destroy(cr_monitor *monitor)
{
    (void)pthread_cond_destroy(&monitor->changed);
    (void)pthread_mutex_destroy(&monitor->mutex);
}

void cr_monitor_lock(cr_monitor *monitor)
{
    (void)pthread_mutex_lock(&monitor->mutex);
}

void cr_monitor_unlock(cr_monitor *monitor)
{
    (void)pthread_mutex_unlock(&monitor->mutex);
}

void cr_monitor_wait(cr_monitor *monitor)
{
    (void)pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void cr_monitor_wake_all(cr_monitor *monitor)
{
    (void)pthread_cond_broadcast(&monitor->changed);
}
