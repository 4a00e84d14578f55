/** Version, status codes and errors: what every other header needs.
 *
 *  Rules that hold for the whole ABI:
 *  - A call that can fail returns a status and fills the caller's `error`, which may be NULL.
 *    On failure a handle result is NULL and the arguments are still usable.
 *  - A handle that a call creates is the caller's to release. Releasing NULL does nothing.
 *    Getters lend: what they return lives as long as its owner, unless it is retained.
 *  - A getter given NULL returns zero, NULL or CRATON_NO_NODE.
 *  - A call that takes no context makes its result in that of the first object it is given.
 *  - Any thread may retain or release a handle. Calls that take a handle as const may use it at
 *    the same time, unless its header says otherwise. A call that changes one needs it to itself.
 *  - Arguments go in one order: context, object, inputs, options, outputs, error.
 *  - A struct that starts with `struct_size` may gain members at its end. Every other is fixed.
 *  - Leave a member named `reserved` at 0.
 *  - A call runs in the default floating-point mode, and puts the caller's back. Hooks run in it
 * too, and must leave it as they find it.
 *  - Strings and paths are UTF-8. Lengths are metres, angles radians, and y is up. */
#ifndef CRATON_BASE_H
#define CRATON_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CRATON_LINKAGE extern "C"
#else
#define CRATON_LINKAGE
#endif

#if defined(CRATON_API) /* The library's own sources export nothing. */
#elif defined(_WIN32) && defined(CRATON_BUILDING)
#define CRATON_API CRATON_LINKAGE __declspec(dllexport)
#elif defined(_WIN32)
#define CRATON_API CRATON_LINKAGE
#else
#define CRATON_API CRATON_LINKAGE __attribute__((visibility("default")))
#endif

#define CRATON_VERSION_MAJOR 0
#define CRATON_VERSION_MINOR 1
#define CRATON_VERSION_PATCH 0

/** 0 or 1, at a width that every language agrees on. */
typedef int32_t craton_bool;

typedef int32_t craton_status;
enum {
    CRATON_OK = 0,
    CRATON_ERROR_ARGUMENT = 1, /**< A value that the call cannot take. */
    CRATON_ERROR_FORMAT = 2,   /**< A damaged, cut-off or foreign file or recipe. */
    CRATON_ERROR_LIMIT = 3,    /**< A size past a documented limit. */
    CRATON_ERROR_MEMORY = 4,   /**< The allocator or the context's memory limit said no. */
    CRATON_ERROR_FILE = 5,     /**< The system could not read or write a file. */
    CRATON_CANCELLED = 6       /**< The caller stopped the work. */
};

/** Written only when a call fails. */
typedef struct craton_error {
    craton_status status;
    int32_t system_code; /**< `errno` for CRATON_ERROR_FILE, otherwise 0. */
    char message[1016];  /**< One line that names the cause. */
} craton_error;

/** The loaded library's version, such as "0.1.0". */
CRATON_API const char *craton_version(void);

#endif
