/** Seeds and random numbers: xoshiro256++, its state filled by SplitMix64. */
#ifndef CRATON_RANDOM_H
#define CRATON_RANDOM_H

#include "base.h"

/** A plain value that the caller owns. Copy it to save its place. One thread at a time. */
typedef struct craton_random {
    uint64_t state[4];
    uint64_t seed;
} craton_random;

/** The seed that a string stands for: the 64-bit FNV-1a hash of its bytes. */
CRATON_API uint64_t craton_seed_from_text(const char *text, size_t length);

/** Reads a seed as a person types it: digits, with or without a minus sign, are that integer
 *  modulo 2^64, and any other text is hashed. */
CRATON_API uint64_t craton_seed_parse(const char *text);

CRATON_API void craton_random_init(craton_random *random, uint64_t seed);

/** Starts a stream that depends on the parent's seed and the label, not on earlier draws. */
CRATON_API void craton_random_fork(const craton_random *random, const char *label, size_t length,
                                   craton_random *fork);

CRATON_API uint64_t craton_random_next(craton_random *random);

/** A multiple of 2^-53 in [0, 1). */
CRATON_API double craton_random_uniform(craton_random *random);

/** An unbiased integer in [0, bound), or 0 if `bound` is 0. */
CRATON_API uint64_t craton_random_below(craton_random *random, uint64_t bound);

/** Draws `count` numbers in [low, high). Equal ends give that number. */
CRATON_API craton_status craton_random_range(craton_random *random, double low, double high,
                                             double *values, size_t count, craton_error *error);

/** Draws `count` integers in [low, high). */
CRATON_API craton_status craton_random_integers(craton_random *random, int64_t low, int64_t high,
                                                int64_t *values, size_t count, craton_error *error);

/** Puts `count` items of `item_size` bytes in a random order, each order equally likely. */
CRATON_API void craton_random_shuffle(craton_random *random, void *items, size_t count,
                                      size_t item_size);

#endif
