/* Hashes that name streams of random numbers. Changing one changes every world. */
#ifndef CR_CORE_HASH_H
#define CR_CORE_HASH_H

#include "craton/random.h"

#include <string.h>

#define CR_GOLDEN_GAMMA 0x9e3779b97f4a7c15U

/* SplitMix64's output function: a bijection in which every bit moves every other. */
static inline uint64_t cr_mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}

/* A seed for one index or coordinate. Chain it for several. */
static inline uint64_t cr_seed_at(uint64_t seed, uint64_t index)
{
    return cr_mix(cr_mix(seed + CR_GOLDEN_GAMMA) + index * CR_GOLDEN_GAMMA);
}

/* A seed for one purpose, such as "trees". It is the seed of `craton_random_fork`. */
static inline uint64_t cr_seed_for(uint64_t seed, const char *label)
{
    return cr_seed_at(seed, craton_seed_from_text(label, strlen(label)));
}

#endif
