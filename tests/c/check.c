#include "check.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

craton_error last_error;

void check_failed(const char *file, int line, const char *what)
{
    (void)fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, what,
                  last_error.message);
    _Exit(EXIT_FAILURE);
}

static craton_context *hooked_context(int32_t threads, craton_simd simd, const craton_hooks *hooks)
{
    craton_context_options options;
    craton_context_options_init(&options, sizeof options);
    options.threads = threads;
    options.simd = simd;
    options.progress_interval = 0;
    craton_context *context = NULL;
    CHECK_OK(craton_context_create(&options, hooks, &context, &last_error));
    return context;
}

craton_context *new_context(int32_t threads, craton_simd simd)
{
    return hooked_context(threads, simd, NULL);
}

void finish_context(craton_context *context)
{
    CHECK(craton_context_memory_used(context) == 0);
    craton_context_release(context);
}

const craton_style *lasting_style(void)
{
    static craton_style *style;
    if (!style) {
        craton_context *context = new_context(1, CRATON_SIMD_AUTO);
        CHECK_OK(craton_style_builtin(context, "temperate", &style, &last_error));
        craton_context_release(context);
    }
    return style;
}

/* Counts down to the one event that goes wrong. */
typedef struct fault {
    long countdown;
    bool struck;
} fault;

static bool strikes(fault *planned)
{
    bool now = planned->countdown-- == 0;
    planned->struck |= now;
    return now;
}

static void *allocate_until_fault(void *user, size_t size, size_t alignment)
{
    if (strikes(user))
        return NULL;
#ifdef _WIN32
    return _aligned_malloc(size, alignment);
#else
    void *memory = NULL;
    return posix_memalign(&memory, alignment, size) == 0 ? memory : NULL;
#endif
}

static void deallocate(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
#ifdef _WIN32
    _aligned_free(memory);
#else
    free(memory);
#endif
}

static craton_bool continue_until_fault(void *user, const char *stage, double fraction)
{
    CHECK(stage[0] != '\0' && fraction >= 0 && fraction <= 1);
    return !strikes(user);
}

/* Returns how many events the run had, if none went wrong. */
static long strike(scenario run, craton_hooks hooks, long event, craton_status expected)
{
    fault planned = {.countdown = -1};
    hooks.struct_size = sizeof hooks;
    hooks.user = &planned;
    craton_context *context = hooked_context(1, CRATON_SIMD_AUTO, &hooks);
    planned.countdown = event;
    craton_status status = run(context);
    CHECK(status == (planned.struck ? expected : CRATON_OK));
    finish_context(context);
    return event - planned.countdown;
}

static void strike_spread(scenario run, craton_hooks hooks, long most, craton_status expected)
{
    long count = strike(run, hooks, -1, expected);
    for (long event = 0; event < count; event += 1 + count / most)
        strike(run, hooks, event, expected);
}

void check_survives_retries(scenario begin, scenario run, scenario end, long stride)
{
    fault planned = {.countdown = -1};
    craton_hooks hooks = {.struct_size = sizeof hooks,
                          .user = &planned,
                          .allocate = allocate_until_fault,
                          .deallocate = deallocate};
    craton_context *context = hooked_context(1, CRATON_SIMD_AUTO, &hooks);
    CHECK_OK(begin(context));
    for (long event = 0; event == 0 || planned.struck; event += stride) {
        planned = (fault){.countdown = event};
        craton_status status = run(context);
        CHECK(status == (planned.struck ? CRATON_ERROR_MEMORY : CRATON_OK));
    }
    planned.countdown = -1;
    CHECK_OK(end(context));
    finish_context(context);
}

void check_survives_some_faults(scenario run, long most)
{
    strike_spread(run, (craton_hooks){.allocate = allocate_until_fault, .deallocate = deallocate},
                  most, CRATON_ERROR_MEMORY);
    strike_spread(run, (craton_hooks){.progress = continue_until_fault}, most, CRATON_CANCELLED);
}

void check_survives_faults(scenario run)
{
    check_survives_some_faults(run, LONG_MAX);
}
