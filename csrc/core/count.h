/* The length of a caller's array, where no tighter limit is stated. */
#ifndef CR_CORE_COUNT_H
#define CR_CORE_COUNT_H

#include "core/error.h"

/* False for what no memory could hold, such as -1 passed as a size_t. Past this check, a count
 * times any item's size cannot wrap round on a 64-bit system. */
static inline bool cr_is_count(uint64_t count)
{
    return count <= (sizeof(size_t) < 8 ? INT32_MAX : UINT64_C(1) << 48);
}

#define CR_REQUIRE_COUNT(count, error)                                                             \
    do {                                                                                           \
        if (!cr_is_count(count))                                                                   \
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT,                                           \
                           "%s is %zu, which is more than memory can hold", #count, count);        \
    } while (0)

#endif
