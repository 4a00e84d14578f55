/* The hooks that strike a call, and the judging of what it returns. */
#include "faults.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_RESTARTS = 1000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
    craton_context *context;
    fault_kind kind;
    bool exhaustive;
    long attempts;
    long strikes;
} run;

/* One call of a case, over all its attempts. */
static struct {
    long attempts;
    long target; /* The event to strike, if exhaustive. */
    long restarts;
    uint64_t most_held;
} call;

static struct {
    bool is_under_way;
    bool struck;
    long events;
} attempt;

static bool strikes(fault_kind kind)
{
    if (kind != run.kind)
        return false;
    pthread_mutex_lock(&lock);
    bool now = attempt.is_under_way && !attempt.struck &&
               (run.exhaustive ? attempt.events++ == call.target : is_new_call_path(run.attempts));
    attempt.struck |= now;
    pthread_mutex_unlock(&lock);
    return now;
}

static void *allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    void *memory = NULL;
    return !strikes(FAULT_MEMORY) && posix_memalign(&memory, alignment, size) == 0 ? memory : NULL;
}

static void deallocate(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
    free(memory);
}

static craton_bool progress(void *user, const char *stage, double fraction)
{
    (void)user;
    require(stage[0] != '\0' && fraction >= 0 && fraction <= 1, "progress has a name and a share");
    if (strikes(FAULT_FLAG))
        craton_context_set_cancelled(run.context, true);
    return !strikes(FAULT_HOOK);
}

static void begin_attempt(void)
{
    run.attempts++;
    if (call.attempts++ == 0)
        call.most_held = craton_context_memory_used(run.context);
    attempt.is_under_way = true;
    attempt.events = 0;
    attempt.struck = run.kind == FAULT_FLAG && call.attempts == 1;
    craton_context_set_cancelled(run.context, attempt.struck);
    last_error.status = CRATON_OK;
    last_error.message[0] = '\0';
}

static void expect(bool holds, const char *function, const char *what)
{
    if (holds)
        return;
    (void)fprintf(stderr, "attempt %ld at %s\n", call.attempts, function);
    fail(what);
}

/* A failed call may have filled a cache, so that the next attempt has fewer allocations to count.
 * Counting afresh skips none of them. */
static void aim_again(const char *function)
{
    uint64_t held = craton_context_memory_used(run.context);
    if (run.kind != FAULT_MEMORY) {
        call.target += attempt.events == 0 ? 0 : 1 + call.target / 8;
    } else if (held > call.most_held) {
        expect(call.restarts++ < MOST_RESTARTS, function, "failures do not keep taking memory");
        call.most_held = held;
        call.target = 0;
    } else {
        call.target++;
    }
}

static bool repeats(const char *function, craton_status status, const void *result)
{
    attempt.is_under_way = false;
    craton_context_set_cancelled(run.context, false);
    /* A call that is short, or nearly done, need not notice the flag. */
    if (!attempt.struck || (run.kind == FAULT_FLAG && status == CRATON_OK)) {
        memset(&call, 0, sizeof call);
        return false;
    }
    craton_status expected = run.kind == FAULT_MEMORY ? CRATON_ERROR_MEMORY : CRATON_CANCELLED;
    void *handle = NULL;
    if (result)
        memcpy(&handle, result, sizeof handle);
    expect(status == expected, function, "a struck call returns the fault's status");
    expect(last_error.status == expected && last_error.message[0], function, "it fills the error");
    expect(handle == NULL, function, "its result is NULL");
    run.strikes++;
    aim_again(function);
    return true;
}

void begin_faults(fault_kind kind, int32_t threads, bool exhaustive)
{
    const craton_hooks hooks = {.struct_size = sizeof hooks,
                                .allocate = allocate,
                                .deallocate = deallocate,
                                .progress = progress};
    DEFAULTS(context, options);
    options.threads = threads;
    options.progress_interval = 0;
    memset(&run, 0, sizeof run);
    MUST(craton_context_create, &options, &hooks, &run.context);
    run.kind = kind;
    run.exhaustive = exhaustive;
    forget_call_paths();
}

uint64_t hash_under_faults(const golden_case *entry)
{
    static const call_watcher injector = {begin_attempt, repeats};
    watcher = &injector;
    uint64_t hash = hash_of(entry, run.context);
    watcher = NULL;
    return hash;
}

long end_faults(void)
{
    craton_context_release(run.context);
    run.context = NULL;
    return run.strikes;
}
