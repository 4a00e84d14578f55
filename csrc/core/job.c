/* Workers take tasks in order from one atomic counter. Of several that fail, the one with the
 * lowest index gives the error. */
#include "core/job.h"

#include "core/context.h"
#include "core/float_mode.h"
#include "core/worker.h"

typedef struct batch {
    cr_job *job;
    cr_job_task task;
    void *data;
    size_t count;
    atomic_size_t next;
    atomic_bool stopped;
    cr_thread_role callers_role;

    atomic_flag failure_lock;
    size_t failed_index;
    craton_status status;
    craton_error *error;
} batch;

cr_job cr_job_begin(craton_context *context, const char *stage, uint64_t total)
{
    uint32_t threads = context->threads;
    return (cr_job){
        .context = context,
        .stage = stage,
        .workers = total > 0 && total < threads ? (uint32_t)total : threads,
        .total = total,
        .next_report = context->hooks.progress ? cr_seconds() + context->progress_interval : 0,
    };
}

static craton_status poll_progress(cr_job *job, uint64_t done, bool may_report, craton_error *error)
{
    const craton_context *context = job->context;
    const atomic_bool *stop = cr_current_role().stop;
    bool wanted = !context->cancelled && !(stop && *stop);
    if (wanted && may_report && !stop && context->hooks.progress &&
        cr_seconds() >= job->next_report) {
        double fraction = done < job->total ? (double)done / (double)job->total : 1;
        wanted = context->hooks.progress(context->hooks.user, job->stage, fraction);
        job->next_report = cr_seconds() + context->progress_interval;
    }
    return wanted ? CRATON_OK : CR_FAIL(error, CRATON_CANCELLED, "cancelled while %s", job->stage);
}

craton_status cr_job_advance(cr_job *job, uint64_t steps, craton_error *error)
{
    job->done += steps;
    return poll_progress(job, job->done, true, error);
}

static void record_failure(batch *work, size_t index, craton_status status,
                           const craton_error *error)
{
    work->stopped = true;
    while (atomic_flag_test_and_set(&work->failure_lock)) {
    }
    if (work->status == CRATON_OK || index < work->failed_index) {
        work->failed_index = index;
        work->status = status;
        if (work->error)
            *work->error = *error;
    }
    atomic_flag_clear(&work->failure_lock);
}

static bool take_task(batch *work, uint32_t worker)
{
    size_t index = work->stopped ? work->count : atomic_fetch_add(&work->next, 1);
    if (index >= work->count)
        return false;
    craton_error error;
    craton_status status = poll_progress(work->job, work->job->done + index, worker == 0, &error);
    if (status == CRATON_OK)
        status = work->task(work->data, index, worker, &error);
    if (status != CRATON_OK)
        record_failure(work, index, status, &error);
    return true;
}

static bool take_shared_task(void *data, uint32_t worker)
{
    static atomic_bool never_set;
    batch *work = data;
    cr_thread_role role = work->callers_role;
    if (worker > 0 && !role.stop)
        role.stop = &never_set;
    cr_thread_role *last = cr_swap_role(&role);
    bool has_run = take_task(work, worker);
    cr_swap_role(last);
    return has_run;
}

/* The thread is the host's, in a floating-point mode of its own. */
static void take_tasks_on_host(void *work, uint32_t worker)
{
    cr_float_mode threads_mode = cr_float_mode_reset();
    while (take_shared_task(work, worker))
        continue;
    cr_float_mode_restore(threads_mode);
}

craton_status cr_job_run(cr_job *job, size_t count, cr_job_task task, void *data,
                         craton_error *error)
{
    batch work = {.job = job,
                  .task = task,
                  .data = data,
                  .count = count,
                  .callers_role = cr_current_role(),
                  .failure_lock = ATOMIC_FLAG_INIT,
                  .error = error};
    craton_context *context = job->context;
    uint32_t workers = count < job->workers ? (uint32_t)count : job->workers;
    if (workers <= 1 || (context->hooks.parallel_for && work.callers_role.is_awaited)) {
        while (take_task(&work, 0))
            continue;
        job->done += count;
        return work.status;
    }
    /* On a busy machine the others may take every task, and only the first worker reports. */
    CR_TRY(cr_job_advance(job, 0, error));
    if (context->hooks.parallel_for)
        context->hooks.parallel_for(context->hooks.user, workers, take_tasks_on_host, &work);
    else
        cr_pool_share(&context->pool, workers, take_shared_task, &work);
    return work.status == CRATON_OK ? cr_job_advance(job, count, error) : work.status;
}
