#include "core/pool.h"

static void *serve(void *data)
{
    cr_pool *pool = data;
    cr_monitor_lock(&pool->monitor);
    while (!pool->stopping) {
        if (pool->next_index >= pool->index_count) {
            cr_monitor_wait(&pool->monitor);
            continue;
        }
        uint32_t index = pool->next_index++;
        pool->running++;
        cr_monitor_unlock(&pool->monitor);
        pool->task(pool->task_data, index);
        cr_monitor_lock(&pool->monitor);
        if (--pool->running == 0)
            cr_monitor_wake_all(&pool->monitor);
    }
    cr_monitor_unlock(&pool->monitor);
    return NULL;
}

static void start_threads(cr_pool *pool, int64_t process, uint32_t wanted)
{
    if (pool->threads_process != process) {
        /* A fork copies no threads, and may copy the lock while it is held. */
        cr_monitor_init(&pool->monitor);
        pool->threads_process = process;
        pool->thread_count = pool->next_index = pool->index_count = pool->running = 0;
    }
    while (pool->thread_count < wanted &&
           cr_thread_start(&pool->threads[pool->thread_count], serve, pool))
        pool->thread_count++;
}

void cr_pool_share(cr_pool *pool, uint32_t count, craton_task task, void *task_data)
{
    int64_t process = cr_process_id();
    if (atomic_exchange(&pool->claimed_by, process) == process) {
        task(task_data, 0); /* Another call has the threads, so the cores are busy anyway. */
        return;
    }
    start_threads(pool, process, count - 1);

    cr_monitor_lock(&pool->monitor);
    pool->task = task;
    pool->task_data = task_data;
    pool->next_index = 1;
    pool->index_count = count;
    cr_monitor_wake_all(&pool->monitor);
    cr_monitor_unlock(&pool->monitor);

    task(task_data, 0);

    cr_monitor_lock(&pool->monitor);
    pool->index_count = 0;
    while (pool->running > 0)
        cr_monitor_wait(&pool->monitor);
    cr_monitor_unlock(&pool->monitor);
    atomic_store(&pool->claimed_by, 0);
}

void cr_pool_stop(cr_pool *pool)
{
    if (pool->threads_process != cr_process_id())
        return;
    cr_monitor_lock(&pool->monitor);
    pool->stopping = true;
    cr_monitor_wake_all(&pool->monitor);
    cr_monitor_unlock(&pool->monitor);
    for (uint32_t i = 0; i < pool->thread_count; i++)
        cr_thread_join(pool->threads[i]);
    cr_monitor_destroy(&pool->monitor);
}
