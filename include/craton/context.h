/** The context: memory, threads, progress and cancellation for everything made from it.
 *  Any number of threads may use one context at once, and share its threads evenly. Objects keep
 *  their context alive. */
#ifndef CRATON_CONTEXT_H
#define CRATON_CONTEXT_H

#include "options.h"

#define CRATON_MAX_THREADS 256

typedef struct craton_context craton_context;

/** Every level gives the same bits. */
typedef int32_t craton_simd;
enum {
    CRATON_SIMD_AUTO = 0, /**< The variable CRATON_SIMD if it is set, else the CPU's best. */
    CRATON_SIMD_SCALAR = 1,
    CRATON_SIMD_SSE2 = 2,
    CRATON_SIMD_AVX2 = 3,
    CRATON_SIMD_NEON = 4,
    CRATON_SIMD_WASM = 5
};

typedef struct craton_context_options {
    uint32_t struct_size;
    /** Threads for one call, the caller's included. 0 takes the variable CRATON_THREADS if it is
     *  set, else one for each core, up to 16. */
    int32_t threads;
    double memory_limit;      /**< Bytes that may be held at once. 0 sets no limit. */
    double progress_interval; /**< Seconds between progress reports, and before the first. */
    craton_simd simd;
    uint32_t reserved;
} craton_context_options;

CRATON_API void craton_context_options_init(craton_context_options *options, size_t size);
CRATON_API const craton_option_table *craton_context_options_table(void);

typedef void (*craton_task)(void *task_data, uint32_t index);

/** What an engine may take over. Zero the struct, then set `struct_size` and the members you want.
 */
typedef struct craton_hooks {
    size_t struct_size;
    void *user; /**< Passed to every hook. */

    /** Both or neither. Called from any thread. `allocate` returns NULL to refuse. */
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*deallocate)(void *user, void *memory, size_t size);

    /** Runs `task(task_data, i)` for each i below `count`, in any order on any threads, and
     *  returns when all have finished. With it, the library starts no threads of its own, so it
     *  refuses a background streamer. */
    void (*parallel_for)(void *user, uint32_t count, craton_task task, void *task_data);

    /** Reports a long call's progress from 0 to 1. Returning 0 cancels that call. It runs on the
     *  thread that made the call or, with `parallel_for`, on the thread that runs task 0. */
    craton_bool (*progress)(void *user, const char *stage, double fraction);

    /** Reports something doubtful that did not stop a call, on the thread that made it. */
    void (*warning)(void *user, const char *message);
} craton_hooks;

/** `options` and `hooks` may be NULL. Threads start when first needed, and again after `fork`. */
CRATON_API craton_status craton_context_create(const craton_context_options *options,
                                               const craton_hooks *hooks, craton_context **context,
                                               craton_error *error);
CRATON_API void craton_context_retain(craton_context *context);
CRATON_API void craton_context_release(craton_context *context);

/** Replaces the options. Calls under way keep the ones that they started with. */
CRATON_API craton_status craton_context_configure(craton_context *context,
                                                  const craton_context_options *options,
                                                  craton_error *error);

/** Fills initialised `options` with those in force, automatic values worked out. */
CRATON_API void craton_context_get_options(const craton_context *context,
                                           craton_context_options *options);

/** While set, long calls on every thread stop soon and return CRATON_CANCELLED. */
CRATON_API void craton_context_set_cancelled(craton_context *context, craton_bool cancelled);

/** Bytes that the context's objects and calls hold now. */
CRATON_API uint64_t craton_context_memory_used(const craton_context *context);

/** The most bytes held at once since the last call of this function. */
CRATON_API uint64_t craton_context_take_memory_peak(craton_context *context);

/** How many allocations the context has made. */
CRATON_API uint64_t craton_context_allocation_count(const craton_context *context);

#endif
