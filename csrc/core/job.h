/* Long work: progress, cancellation and threads.
 *
 * Split work by its size, never by `workers`, and let no result depend on which worker ran a task.
 * That keeps the bits the same at every thread count. */
#ifndef CR_CORE_JOB_H
#define CR_CORE_JOB_H

#include "core/error.h"
#include "craton/context.h"

/* One stage of a call. It needs no release. */
typedef struct cr_job {
    craton_context *context;
    const char *stage;
    uint32_t workers; /* The most tasks that run at once: size per-worker scratch by it. */
    uint64_t done;
    uint64_t total;
    double next_report;
} cr_job;

/* `stage` is shown to people ("eroding"). `total` counts the steps and tasks to come. */
cr_job cr_job_begin(craton_context *context, const char *stage, uint64_t total);

/* Counts steps done on the calling thread. Returns CRATON_CANCELLED if the work should stop.
 * It reads the clock, so give it steps of ten microseconds or more. */
craton_status cr_job_advance(cr_job *job, uint64_t steps, craton_error *error);

/* No two tasks with the same `worker` run at the same time. */
typedef craton_status (*cr_job_task)(void *data, size_t index, uint32_t worker,
                                     craton_error *error);

/* Runs tasks 0 to `count` - 1 across threads, each counting as one step. If several fail, the
 * error is that of the lowest index. */
craton_status cr_job_run(cr_job *job, size_t count, cr_job_task task, void *data,
                         craton_error *error);

#endif
