/* Disjoint sets over an array of parents, in which a set's root is its lowest member. */
#ifndef CR_CORE_SETS_H
#define CR_CORE_SETS_H

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t cr_set_of(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

/* False if the two were in one set already. */
static inline bool cr_sets_join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = cr_set_of(parents, a);
    b = cr_set_of(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
    return a != b;
}

#endif
