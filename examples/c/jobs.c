#include "jobs.h"

typedef struct batch {
    job_function function;
    void *data;
    uint32_t count, started, finished;
    struct batch *next;
} batch;

/* Runs one job, or sleeps until something changes. The lock is held before and after. */
static void work_or_wait(job_system *jobs)
{
    batch *work = jobs->waiting;
    if (!work) {
        pthread_cond_wait(&jobs->changed, &jobs->lock);
        return;
    }
    uint32_t index = work->started++;
    if (work->started == work->count)
        jobs->waiting = work->next;

    pthread_mutex_unlock(&jobs->lock);
    work->function(work->data, index);
    pthread_mutex_lock(&jobs->lock);

    jobs->jobs_done++;
    if (++work->finished == work->count)
        pthread_cond_broadcast(&jobs->changed);
}

static void *run_worker(void *data)
{
    job_system *jobs = data;
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->stopping)
        work_or_wait(jobs);
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

void jobs_start(job_system *jobs)
{
    *jobs = (job_system){0};
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->changed, NULL);
    while (jobs->worker_count < MAX_WORKERS &&
           pthread_create(&jobs->workers[jobs->worker_count], NULL, run_worker, jobs) == 0)
        jobs->worker_count++;
}

void jobs_stop(job_system *jobs)
{
    pthread_mutex_lock(&jobs->lock);
    jobs->stopping = true;
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
    for (int i = 0; i < jobs->worker_count; i++)
        pthread_join(jobs->workers[i], NULL);
    pthread_cond_destroy(&jobs->changed);
    pthread_mutex_destroy(&jobs->lock);
}

void jobs_run(job_system *jobs, uint32_t count, job_function function, void *data)
{
    if (count == 0)
        return;
    pthread_mutex_lock(&jobs->lock);
    batch work = {.function = function, .data = data, .count = count, .next = jobs->waiting};
    jobs->waiting = &work;
    pthread_cond_broadcast(&jobs->changed);
    while (work.finished < count)
        work_or_wait(jobs);
    pthread_mutex_unlock(&jobs->lock);
}
