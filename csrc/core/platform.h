/* Everything that core asks of the operating system. */
#ifndef CR_CORE_PLATFORM_H
#define CR_CORE_PLATFORM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void *cr_system_allocate(void *user, size_t size, size_t alignment);
void cr_system_deallocate(void *user, void *memory, size_t size);

uint32_t cr_core_count(void);
int64_t cr_process_id(void);

/* A monotonic clock. It paces progress reports and nothing else. */
double cr_seconds(void);

typedef pthread_t cr_thread;

bool cr_thread_start(cr_thread *thread, void *(*run)(void *), void *data);
void cr_thread_join(cr_thread thread);

/* A lock with one condition to wait for. */
typedef struct cr_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} cr_monitor;

void cr_monitor_init(cr_monitor *monitor);
void cr_monitor_destroy(cr_monitor *monitor);
void cr_monitor_lock(cr_monitor *monitor);
void cr_monitor_unlock(cr_monitor *monitor);
void cr_monitor_wait(cr_monitor *monitor);
void cr_monitor_wake_all(cr_monitor *monitor);

#endif
