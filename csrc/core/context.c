#include "core/context.h"

#include "core/utf8.h"
#include "core/worker.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

void craton_context_retain(craton_context *context)
{
    if (context)
        atomic_fetch_add_explicit(&context->references, 1, memory_order_relaxed);
}

void craton_context_release(craton_context *context)
{
    if (!context || atomic_fetch_sub(&context->references, 1) != 1)
        return;
    cr_pool_stop(&context->pool);
    context->hooks.deallocate(context->hooks.user, context, sizeof *context);
}

void craton_context_set_cancelled(craton_context *context, craton_bool cancelled)
{
    if (context)
        context->cancelled = cancelled != 0;
}

/* Each thread has its own errno. */
static const void *this_thread(void)
{
    return &errno;
}

static void lock_traps(craton_context *context)
{
    while (atomic_exchange(&context->are_traps_locked, true))
        continue;
}

void cr_trap_warnings(craton_context *context, cr_warning_trap *trap)
{
    trap->thread = this_thread();
    lock_traps(context);
    trap->next = context->traps;
    context->traps = trap;
    context->are_traps_locked = false;
}

void cr_end_warning_trap(craton_context *context, const cr_warning_trap *trap)
{
    lock_traps(context);
    cr_warning_trap **link = &context->traps;
    while (*link != trap)
        link = &(*link)->next;
    *link = trap->next;
    context->are_traps_locked = false;
}

static const cr_warning_trap *find_trap(craton_context *context)
{
    lock_traps(context);
    const cr_warning_trap *trap = context->traps;
    while (trap && trap->thread != this_thread())
        trap = trap->next;
    context->are_traps_locked = false;
    return trap;
}

void cr_warn(const craton_context *context, const char *format, ...)
{
    if (!context->hooks.warning)
        return;
    char message[sizeof(craton_error)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cr_make_printable(message);
    const cr_warning_trap *trap = find_trap((craton_context *)context);
    if (trap)
        trap->take(trap->data, message);
    else if (!cr_current_role().stop)
        context->hooks.warning(context->hooks.user, message);
}
