/* Everything that core asks of the operating system. The build picks one platform_*.c. */
#ifndef CR_CORE_PLATFORM_H
#define CR_CORE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __wasi__
typedef int cr_thread;
typedef bool cr_once;
#define CR_ONCE_INIT false
typedef struct cr_monitor {
    char unused;
} cr_monitor;
#elif defined(_WIN32)
typedef struct cr_thread {
    uintptr_t handle;
    void *(*run)(void *);
    void *data;
} cr_thread;
typedef void *cr_once;
#define CR_ONCE_INIT NULL
typedef struct cr_monitor {
    void *mutex;
    void *changed;
} cr_monitor;
#else
#include <pthread.h>
typedef pthread_t cr_thread;
typedef pthread_once_t cr_once;
#define CR_ONCE_INIT PTHREAD_ONCE_INIT
typedef struct cr_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} cr_monitor;
#endif

void *cr_system_allocate(void *user, size_t size, size_t alignment);
void cr_system_deallocate(void *user, void *memory, size_t size);

uint32_t cr_core_count(void);
int64_t cr_process_id(void);

/* A monotonic clock. It paces progress reports and nothing else. */
double cr_seconds(void);

/* Address space, which is touched only as it is used. Defaults go down to musl's 128 KiB. */
enum { CR_THREAD_STACK = 8 << 20 };

/* `thread` must stay where it is until it is joined. */
bool cr_thread_start(cr_thread *thread, void *(*run)(void *), void *data);
void cr_thread_join(cr_thread thread);

void cr_run_once(cr_once *once, void (*run)(void));

/* One pointer that each thread has of its own, and that starts as NULL. */
void *cr_thread_value(void);
void cr_set_thread_value(void *value);

/* The handlers stay for the life of the process. Where there is no fork, they never run. */
void cr_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));

/* A monitor is a lock with one condition to wait for. */
void cr_monitor_init(cr_monitor *monitor);
void cr_monitor_destroy(cr_monitor *monitor);
void cr_monitor_lock(cr_monitor *monitor);
void cr_monitor_unlock(cr_monitor *monitor);
void cr_monitor_wait(cr_monitor *monitor);
void cr_monitor_wake_all(cr_monitor *monitor);

#endif
