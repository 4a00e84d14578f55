/* Failing with a status and a message. */
#ifndef CR_CORE_ERROR_H
#define CR_CORE_ERROR_H

#include "craton/base.h"

#include <stdbool.h>

#define CR_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* To MinGW's GCC, plain `printf` means Microsoft's formats, which lack %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define CR_PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define CR_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#endif

void cr_set_error(craton_error *error, craton_status status, const char *format, ...) CR_PRINTF(3);

/* Puts "<place>: " before the message of an error that is already set. */
void cr_prefix_error(craton_error *error, const char *format, ...) CR_PRINTF(2);

/* A macro, so that compilers and analysers see which status comes back. */
#define CR_FAIL(error, status, ...) (cr_set_error(error, status, __VA_ARGS__), (status))

#define CR_TRY(call)                                                                               \
    do {                                                                                           \
        craton_status tried_ = (call);                                                             \
        if (tried_ != CRATON_OK)                                                                   \
            return tried_;                                                                         \
    } while (0)

#define CR_REQUIRE(pointer, error)                                                                 \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s must not be NULL", #pointer);         \
    } while (0)

/* Checks the place for a handle and clears it, so that a failed call leaves NULL there. */
#define CR_REQUIRE_RESULT(result, error)                                                           \
    do {                                                                                           \
        CR_REQUIRE(result, error);                                                                 \
        *(result) = NULL;                                                                          \
    } while (0)

#endif
