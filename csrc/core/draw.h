/* Single random draws for generators. Make one a statement: C leaves open the order in which
 * arguments and initialisers are worked out. */
#ifndef CR_CORE_DRAW_H
#define CR_CORE_DRAW_H

#include "core/hash.h"

#include <stdbool.h>

/* The stream for one purpose, and one of its items. */
static inline craton_random cr_stream(uint64_t seed, const char *label, uint64_t index)
{
    craton_random random;
    craton_random_init(&random, cr_seed_at(cr_seed_for(seed, label), index));
    return random;
}

static inline double cr_between(craton_random *random, double a, double b)
{
    return a + (b - a) * craton_random_uniform(random);
}

/* From -size to size. */
static inline double cr_jitter(craton_random *random, double size)
{
    return cr_between(random, -size, size);
}

static inline bool cr_chance(craton_random *random, double chance)
{
    return craton_random_uniform(random) < chance;
}

/* Picks items evenly: of the first n, `share` * n are picked, to the nearest whole number. */
static inline bool cr_in_share(size_t index, double share)
{
    return (uint64_t)((double)(index + 1) * share + 0.5) > (uint64_t)((double)index * share + 0.5);
}

#endif
