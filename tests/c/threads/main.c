#include "threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct runner {
    trial t;
    thread_task task;
    void *data;
    int number;
    atomic_int *waiting;
} runner;

static trial new_trial(craton_context *context)
{
    trial t = {.context = context};
    craton_random_init(&t.random, 1);
    return t;
}

static void *enter(void *data)
{
    runner *self = data;
    --*self->waiting;
    while (*self->waiting > 0)
        sched_yield();
    self->task(&self->t, self->data, self->number);
    return NULL;
}

void run_together(craton_context *context, thread_task task, void *data, uint64_t *hashes)
{
    atomic_int waiting = THREADS;
    runner runners[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        runners[i] = (runner){new_trial(context), task, data, i, &waiting};
        require(pthread_create(&threads[i], NULL, enter, &runners[i]) == 0, "a thread starts");
    }
    for (int i = 0; i < THREADS; i++) {
        require(pthread_join(threads[i], NULL) == 0, "a thread ends");
        hashes[i] = runners[i].t.hash;
    }
}

typedef struct sharing {
    const shared_case *entry;
    void *object;
} sharing;

static void use_shared(trial *t, void *data, int number)
{
    (void)number;
    const sharing *shared = data;
    shared->entry->use(t, shared->object);
}

static sharing share(const shared_case *entry, craton_context *context)
{
    trial t = new_trial(context);
    return (sharing){entry, entry->make(&t)};
}

static void check_shared(const shared_case *entry, craton_context *context)
{
    sharing shared = share(entry, context);
    trial alone = new_trial(context);
    entry->use(&alone, shared.object);
    entry->release(shared.object);

    uint64_t hashes[THREADS];
    shared = share(entry, context);
    run_together(context, use_shared, &shared, hashes);
    entry->release(shared.object);
    for (int i = 0; i < THREADS; i++)
        require(hashes[i] == alone.hash && alone.hash != 0, entry->name);
    require(craton_context_memory_used(context) == 0, entry->name);
}

int main(void)
{
    DEFAULTS(context, options);
    options.threads = 3;
    craton_context *context;
    MUST(craton_context_create, &options, NULL, &context);
    int count = 0;
    for (const shared_case *entry = reading_cases; entry->name; entry++, count++)
        check_shared(entry, context);
    for (const golden_case *entry = editing_cases; entry->name; entry++, count++)
        (void)hash_of(entry, context);
    craton_context_release(context);
    (void)printf("%d cases on %d threads\n", count, THREADS);
    return EXIT_SUCCESS;
}
