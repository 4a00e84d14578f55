/* The game's job system: a few workers that share batches of numbered jobs. */
#ifndef JOBS_H
#define JOBS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#define MAX_WORKERS 3

typedef void (*job_function)(void *data, uint32_t index);

typedef struct job_system {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct batch *waiting; /* Batches with jobs that nobody has started, newest first. */
    pthread_t workers[MAX_WORKERS];
    int worker_count;
    bool stopping;
    uint64_t jobs_done;
} job_system;

void jobs_start(job_system *jobs);
void jobs_stop(job_system *jobs);

/* Returns when all `count` jobs are done. The caller works too, so a job may call it. */
void jobs_run(job_system *jobs, uint32_t count, job_function function, void *data);

#endif
