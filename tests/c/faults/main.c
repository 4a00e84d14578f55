/* Runs the cases undisturbed, and then under each kind of fault.
 *
 * Each call is struck at one point after another until it gets through: an allocation is refused,
 * the progress hook says stop, or the context is cancelled. A struck call must give the matching
 * status, a message and a NULL result. The case must then end with nothing allocated and with the
 * hash of an undisturbed run, which shows that no failure harmed what was passed in. The golden
 * worlds take part only when named, as each strike would build one anew. */
#include "faults.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_CASES = 256, THREADS = 3 };

static const char usage[] =
    "usage: test_faults [--threads | --exhaustive] [PREFIX...]\n"
    "Fails allocations and cancels calls in the cases whose names start with a PREFIX, or in all.\n"
    "Each chain of calls that leads to one is struck twice, on one thread or with --threads on\n"
    "three. --exhaustive strikes every allocation.\n";

typedef struct plan {
    const golden_case *cases[MOST_CASES];
    uint64_t hashes[MOST_CASES];
    size_t count;
} plan;

static void add_case(plan *work, const golden_case *entry)
{
    if (work->count == MOST_CASES)
        fail("the cases fit the plan");
    work->cases[work->count++] = entry;
}

/* The golden worlds take too long to be made once for each allocation. stages.c has small ones,
 * and the internal tests strike an endless world's layers. */
static bool is_large_world(const char *name)
{
    return strncmp(name, "world/", strlen("world/")) == 0 ||
           strncmp(name, "endless/", strlen("endless/")) == 0;
}

static void choose_cases(plan *work, selection chosen)
{
    const golden_case *const lists[] = {object_cases,        material_cases, bulk_cases,
                                        import_cases,        gltf_cases,     file_cases,
                                        stage_cases,         guide_cases,    drawn_water_cases,
                                        village_guide_cases, sketch_cases};
    const golden_case *entry;
    for (size_t i = 0; i < COUNT(lists); i++) {
        for (entry = lists[i]; entry->name; entry++) {
            if (is_selected(entry->name, chosen))
                add_case(work, entry);
        }
    }
    for (size_t i = 0; (entry = case_at(i, chosen)) != NULL; i++) {
        if (chosen.count > 0 || !is_large_world(entry->name))
            add_case(work, entry);
    }
}

static void run_undisturbed(plan *work, int32_t threads)
{
    DEFAULTS(context, options);
    options.threads = threads;
    craton_context *context;
    MUST(craton_context_create, &options, NULL, &context);
    for (size_t i = 0; i < work->count; i++)
        work->hashes[i] = hash_of(work->cases[i], context);
    craton_context_release(context);
}

static void run_under_faults(const plan *work, fault_kind kind, int32_t threads, bool exhaustive)
{
    static const char *const names[] = {[FAULT_MEMORY] = "allocations failed",
                                        [FAULT_HOOK] = "calls cancelled by the hook",
                                        [FAULT_FLAG] = "calls cancelled by the flag"};
    begin_faults(kind, threads, exhaustive);
    for (size_t i = 0; i < work->count; i++)
        require(hash_under_faults(work->cases[i]) == work->hashes[i],
                "calls that are made again give the same bits");
    (void)printf("%ld %s in %zu cases\n", end_faults(), names[kind], work->count);
    (void)fflush(stdout);
}

int main(int count, char **arguments)
{
    static plan work;
    bool exhaustive = count > 1 && strcmp(arguments[1], "--exhaustive") == 0;
    int32_t threads = count > 1 && strcmp(arguments[1], "--threads") == 0 ? THREADS : 1;
    int first = exhaustive || threads > 1 ? 2 : 1;
    choose_cases(&work, (selection){arguments + first, count - first});
    if (work.count == 0) {
        (void)fprintf(stderr, "No case starts so.\n%s", usage);
        return 2;
    }
    make_scratch_folder();
    run_undisturbed(&work, threads);
    for (fault_kind kind = 0; kind < FAULT_KINDS; kind++)
        run_under_faults(&work, kind, threads, exhaustive);
    remove_scratch_folder();
    return EXIT_SUCCESS;
}
