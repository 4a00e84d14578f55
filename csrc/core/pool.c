/* A thread helps the offer that has the fewest helpers, and chooses again between tasks whenever a
 * new offer has come. A caller waits only for tasks that have started, so offers may nest. */
#include "core/pool.h"

#include "core/float_mode.h"

/* It lives on its caller's stack. */
typedef struct cr_pool_offer {
    cr_pool_step step;
    void *data;
    uint32_t workers;
    uint32_t helpers;
    bool is_finished;
    bool is_taken[CRATON_MAX_THREADS]; /* By worker. */
    struct cr_pool_offer *next;
} offer;

static offer *least_helped(const cr_pool *pool)
{
    offer *best = NULL;
    for (offer *at = pool->offers; at; at = at->next)
        if (!at->is_finished && at->helpers + 1 < at->workers &&
            (!best || at->helpers < best->helpers))
            best = at;
    return best;
}

/* Under the lock, which it opens while it works. */
static void help(cr_pool *pool, offer *work)
{
    uint32_t worker = 1;
    while (work->is_taken[worker])
        worker++;
    work->is_taken[worker] = true;
    work->helpers++;
    unsigned offers_made = pool->offers_made;
    cr_monitor_unlock(&pool->monitor);

    bool has_more = true;
    while (has_more && pool->offers_made == offers_made)
        has_more = work->step(work->data, worker);

    cr_monitor_lock(&pool->monitor);
    work->is_taken[worker] = false;
    work->is_finished |= !has_more;
    if (--work->helpers == 0 || !work->is_finished)
        cr_monitor_wake_all(&pool->monitor);
}

static void *serve(void *data)
{
    cr_pool *pool = data;
    (void)cr_float_mode_reset();
    cr_monitor_lock(&pool->monitor);
    while (!pool->stopping) {
        offer *work = least_helped(pool);
        if (work)
            help(pool, work);
        else
            cr_monitor_wait(&pool->monitor);
    }
    cr_monitor_unlock(&pool->monitor);
    return NULL;
}

/* A fork copies no threads, and may copy the lock while it is held. */
static void set_up(cr_pool *pool, int64_t process)
{
    while (atomic_exchange(&pool->claimed_by, process) == process)
        continue;
    if (pool->threads_process != process) {
        cr_monitor_init(&pool->monitor);
        pool->thread_count = 0;
        pool->offers = NULL;
        pool->threads_process = process;
    }
    pool->claimed_by = 0;
}

static offer **link_to(cr_pool *pool, const offer *work)
{
    offer **link = &pool->offers;
    while (*link != work)
        link = &(*link)->next;
    return link;
}

void cr_pool_share(cr_pool *pool, uint32_t workers, cr_pool_step step, void *data)
{
    int64_t process = cr_process_id();
    if (pool->threads_process != process)
        set_up(pool, process);

    offer work = {.step = step, .data = data, .workers = workers};
    cr_monitor_lock(&pool->monitor);
    while (pool->thread_count + 1 < workers &&
           cr_thread_start(&pool->threads[pool->thread_count], serve, pool))
        pool->thread_count++;
    *link_to(pool, NULL) = &work;
    pool->offers_made++;
    cr_monitor_wake_all(&pool->monitor);
    cr_monitor_unlock(&pool->monitor);

    while (step(data, 0))
        continue;

    cr_monitor_lock(&pool->monitor);
    *link_to(pool, &work) = work.next;
    while (work.helpers > 0)
        cr_monitor_wait(&pool->monitor);
    cr_monitor_unlock(&pool->monitor);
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
