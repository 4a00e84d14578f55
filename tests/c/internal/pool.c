/* Several callers share a context's threads, and only a caller's own thread reports progress. */
#include "../check.h"
#include "core/cache.h"
#include "core/job.h"
#include "core/platform.h"
#include "core/worker.h"

enum { HELPERS = 2, PATIENCE = 60 /* Seconds. */ };

static bool wait_until(const atomic_uint *count, unsigned least)
{
    double deadline = cr_seconds() + (double)PATIENCE;
    while (*count < least && cr_seconds() < deadline)
        continue;
    return *count >= least;
}

/* A job that goes on until it is told to end. */
typedef struct long_job {
    craton_context *context;
    atomic_bool has_run[HELPERS + 1], is_running[HELPERS + 1];
    atomic_uint workers_seen;
    atomic_bool should_end;
} long_job;

static craton_status keep_busy(void *data, size_t index, uint32_t worker, craton_error *error)
{
    (void)index, (void)error;
    long_job *work = data;
    CHECK(worker <= HELPERS && !atomic_exchange(&work->is_running[worker], true));
    work->workers_seen += !atomic_exchange(&work->has_run[worker], true);
    for (double end = cr_seconds() + 1e-4; cr_seconds() < end;)
        continue;
    work->is_running[worker] = false;
    return work->should_end ? CRATON_CANCELLED : CRATON_OK;
}

static void *run_long_job(void *data)
{
    long_job *work = data;
    cr_job job = cr_job_begin(work->context, "waiting", INT32_MAX);
    CHECK(cr_job_run(&job, INT32_MAX, keep_busy, work, NULL) == CRATON_CANCELLED);
    return NULL;
}

/* Two of these end only if they run at the same time. */
static craton_status meet(void *arrived, size_t index, uint32_t worker, craton_error *error)
{
    (void)index, (void)worker, (void)error;
    ++*(atomic_uint *)arrived;
    CHECK(wait_until(arrived, 2));
    return CRATON_OK;
}

static void test_a_second_caller_gets_a_thread_from_the_first(void)
{
    long_job first = {.context = new_context(HELPERS + 1, CRATON_SIMD_AUTO)};
    cr_thread thread;
    CHECK(cr_thread_start(&thread, run_long_job, &first));
    CHECK(wait_until(&first.workers_seen, HELPERS + 1));
    for (int i = 0; i < 3; i++) {
        atomic_uint arrived = 0;
        cr_job job = cr_job_begin(first.context, "meeting", 2);
        CHECK_OK(cr_job_run(&job, 2, meet, &arrived, &last_error));
    }
    first.should_end = true;
    cr_thread_join(thread);
    finish_context(first.context);
}

typedef struct nesting {
    craton_context *context;
    atomic_uint arrived, inner_tasks, reports;
} nesting;

static _Thread_local bool is_caller;

static craton_bool count_report(void *user, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    CHECK(is_caller);
    ((nesting *)user)->reports++;
    return 1;
}

static craton_status count_task(void *data, size_t index, uint32_t worker, craton_error *error)
{
    (void)index, (void)worker, (void)error;
    ((nesting *)data)->inner_tasks++;
    return CRATON_OK;
}

static craton_status run_inner_job(void *data, size_t index, uint32_t worker, craton_error *error)
{
    nesting *work = data;
    TRY(meet(&work->arrived, index, worker, error));
    cr_job job = cr_job_begin(work->context, "nesting", 50);
    return cr_job_run(&job, 50, count_task, work, error);
}

static void test_nested_jobs_report_only_on_the_callers_thread(void)
{
    nesting work = {0};
    const craton_hooks hooks = {
        .struct_size = sizeof hooks, .user = &work, .progress = count_report};
    craton_context_options options;
    craton_context_options_init(&options, sizeof options);
    options.threads = HELPERS + 1;
    options.progress_interval = 0;
    CHECK_OK(craton_context_create(&options, &hooks, &work.context, &last_error));
    is_caller = true;
    cr_job job = cr_job_begin(work.context, "testing", 20);
    CHECK_OK(cr_job_run(&job, 20, run_inner_job, &work, &last_error));
    CHECK(work.inner_tasks == 20 * 50 && work.reports > 0);

    atomic_bool stop = true;
    cr_swap_role(&(cr_thread_role){.stop = &stop});
    CHECK_FAILS(cr_job_run(&job, 20, count_task, &work, &last_error), CRATON_CANCELLED, "testing");
    cr_swap_role(NULL);
    finish_context(work.context);
}

static void count_and_run(void *calls, uint32_t count, craton_task task, void *data)
{
    ++*(int *)calls;
    for (uint32_t i = 0; i < count; i++)
        task(data, i);
}

static craton_status make_by_a_job(void *data, cr_cache_key key, cr_cache_value *value)
{
    (void)key, (void)value;
    nesting *work = data;
    cr_job job = cr_job_begin(work->context, "making", 10);
    return cr_job_run(&job, 10, count_task, work, &last_error);
}

/* While it waits, the host could start a job on this thread that needs the same value. */
static void test_making_a_cached_value_never_yields_to_the_host(void)
{
    int calls = 0;
    nesting work = {0};
    const craton_hooks hooks = {
        .struct_size = sizeof hooks, .user = &calls, .parallel_for = count_and_run};
    craton_context_options options;
    craton_context_options_init(&options, sizeof options);
    options.threads = 2;
    CHECK_OK(craton_context_create(&options, &hooks, &work.context, &last_error));
    cr_cache *cache;
    CHECK_OK(cr_cache_create(work.context, 0, &cache, &last_error));
    cr_cache_query query = cr_cache_query_begin(cache, &last_error);
    const void *value;
    CHECK_OK(cr_cache_get(&query, (cr_cache_key){0}, make_by_a_job, &work, &value));
    CHECK(calls == 0 && work.inner_tasks == 10);
    CHECK_OK(make_by_a_job(&work, (cr_cache_key){0}, NULL));
    CHECK(calls == 1);
    cr_cache_query_end(&query);
    cr_cache_free(cache);
    finish_context(work.context);
}

int main(void)
{
    test_making_a_cached_value_never_yields_to_the_host();
    test_a_second_caller_gets_a_thread_from_the_first();
    test_nested_jobs_report_only_on_the_callers_thread();
    return 0;
}
