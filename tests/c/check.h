/* The C tests' few tools. A failed check prints where it is and ends the program. */
#ifndef CHECK_H
#define CHECK_H

#include <craton/craton.h>
#include <stdbool.h>
#include <string.h>

/* Pass `&last_error` to the calls that are checked. */
extern craton_error last_error;

_Noreturn void check_failed(const char *file, int line, const char *what);

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))
#define CHECK_OK(call) CHECK((call) == CRATON_OK)
#define CHECK_FAILS(call, expected, words)                                                         \
    CHECK((call) == (expected) && strstr(last_error.message, words) != NULL)

#define TRY(call)                                                                                  \
    do {                                                                                           \
        craton_status tried = (call);                                                              \
        if (tried != CRATON_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

craton_context *new_context(int32_t threads, craton_simd simd);

/* Checks that nothing is left allocated, and releases the context. */
void finish_context(craton_context *context);

/* The default style, in a context of its own that lasts. A scenario that takes it does not read the
 * style anew for each fault, which test_faults covers. */
const craton_style *lasting_style(void);

/* Makes things, releases them all, and returns the first status that was not CRATON_OK. */
typedef craton_status (*scenario)(craton_context *context);

/* Runs it with each allocation failing in turn, then cancelled at each progress report in turn.
 * Every run must end with the matching status and leak nothing. */
void check_survives_faults(scenario run);

/* The same for a long scenario: at most `most` of each, evenly spread. */
void check_survives_some_faults(scenario run, long most);

/* For work that keeps what it has finished, and so is cheaper to try again than to start afresh.
 * `begin` sets it up with no fault. `run` is then called with every `stride`th allocation failing
 * in turn, until it ends well. `end` releases it all. */
void check_survives_retries(scenario begin, scenario run, scenario end, long stride);

#endif
