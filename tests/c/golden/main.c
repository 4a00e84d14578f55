/* Runs the cases at each SIMD level that the CPU has, on one thread and on four. */
#include "golden.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __wasm__
#define MOST_THREADS 1
#else
#define MOST_THREADS 4
#endif

static const char usage[] =
    "usage: golden [--print] [PREFIX...]\n"
    "Checks the cases whose names start with a PREFIX, or all but the slow ones in full/.\n"
    "--print writes their lines of the tables instead, or with no PREFIX all of hashes.inc.\n";

typedef struct line {
    const char *name;
    uint64_t hash;
} line;

static const line case_lines[] = {
#include "hashes.inc"
};

/* It also has parts and worlds that only Python hashes. */
static const line world_lines[] = {
#include "worlds.inc"
};

static unsigned mismatches;

/* NULL if the CPU lacks that level. */
static craton_context *try_context(craton_simd simd, int32_t threads)
{
    DEFAULTS(context, options);
    options.simd = simd;
    options.threads = threads;
    craton_context *context;
    craton_status status = craton_context_create(&options, NULL, &context, &last_error);
    require(status == CRATON_OK || (status == CRATON_ERROR_ARGUMENT && simd != CRATON_SIMD_SCALAR),
            "craton_context_create");
    last_error.message[0] = '\0';
    return context;
}

/* 0 if the lines lack it. */
static uint64_t find_hash(const line *lines, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(lines[i].name, name) == 0)
            return lines[i].hash;
    }
    return 0;
}

static void check_hash(const char *name, uint64_t found)
{
    uint64_t expected = find_hash(case_lines, COUNT(case_lines), name) |
                        find_hash(world_lines, COUNT(world_lines), name);
    if (found != expected) {
        (void)printf("%s is %016" PRIx64 ", not %016" PRIx64 "\n", name, found, expected);
        mismatches++;
    }
}

static void print_hash(const char *name, uint64_t hash)
{
    (void)printf("{\"%s\", 0x%016" PRIx64 "},\n", name, hash);
}

static bool is_world(const golden_case *entry)
{
    for (const golden_case *world = world_cases; world->name; world++) {
        if (world == entry)
            return true;
    }
    return false;
}

static void print_table(selection chosen, bool with_worlds)
{
    craton_context *context = try_context(CRATON_SIMD_AUTO, MOST_THREADS);
    const golden_case *entry;
    on_hash = print_hash;
    for (size_t i = 0; (entry = case_at(i, chosen)) != NULL; i++) {
        if (with_worlds || !is_world(entry))
            (void)hash_of(entry, context);
    }
    craton_context_release(context);
}

/* Full-size cases are left out unless `with_full_size`. */
static bool check_cases(craton_context *context, const char *level, int threads, selection chosen,
                        bool with_full_size)
{
    unsigned count = 0, equal = 0;
    const golden_case *entry;
    for (size_t i = 0; (entry = case_at(i, chosen)) != NULL; i++) {
        if (is_full_size(entry->name) && !with_full_size)
            continue;
        unsigned before = mismatches;
        (void)hash_of(entry, context);
        count++;
        equal += mismatches == before;
    }
    if (count > 0)
        (void)printf("%s, threads %d: %u of %u equal\n", level, threads, equal, count);
    return equal == count;
}

static craton_simd best_level(void)
{
    DEFAULTS(context, options);
    craton_context *context = try_context(CRATON_SIMD_AUTO, 1);
    craton_context_get_options(context, &options);
    craton_context_release(context);
    return options.simd;
}

/* A full-size case runs once: on the best kernels, with the most threads. */
static bool check_levels(selection chosen)
{
    static const char *const levels[] = {[CRATON_SIMD_SCALAR] = "scalar",
                                         [CRATON_SIMD_SSE2] = "sse2",
                                         [CRATON_SIMD_AVX2] = "avx2",
                                         [CRATON_SIMD_NEON] = "neon",
                                         [CRATON_SIMD_WASM] = "wasm"};
    craton_simd best = best_level();
    bool equal = true;
    for (craton_simd simd = CRATON_SIMD_SCALAR; simd < (craton_simd)COUNT(levels); simd++) {
        for (int threads = 1; threads <= MOST_THREADS; threads *= 4) {
            craton_context *context = try_context(simd, threads);
            bool is_fastest = simd == best && threads == MOST_THREADS;
            if (context && !check_cases(context, levels[simd], threads, chosen, is_fastest))
                equal = false;
            craton_context_release(context);
        }
    }
    return equal;
}

int main(int count, char **arguments)
{
    const selection everything = {(char *[]){""}, 1};
    int printing = count > 1 && strcmp(arguments[1], "--print") == 0;
    selection chosen = {arguments + 1 + printing, count - 1 - printing};
    for (int i = 0; i < chosen.count; i++) {
        if (!case_at(0, (selection){&chosen.prefixes[i], 1})) {
            (void)fprintf(stderr, "No case starts with '%s'.\n%s", chosen.prefixes[i], usage);
            return 2;
        }
    }
    if (printing) {
        print_table(chosen.count > 0 ? chosen : everything, chosen.count > 0);
        return EXIT_SUCCESS;
    }
    size_t others = 0;
    for (size_t i = 0; case_at(i, everything); i++)
        others += !is_world(case_at(i, everything));
    require(others == COUNT(case_lines), "hashes.inc has one line for each case but the worlds");
    on_hash = check_hash;
    return check_levels(chosen) ? EXIT_SUCCESS : EXIT_FAILURE;
}
