/* Random numbers, elementary functions, colours, and numbers as text. */
#include "golden.h"

#include <math.h>

static void random_stream(trial *t)
{
    craton_random random;
    craton_random_init(&random, craton_seed_parse("gr\xc3\xbcn"));
    for (int i = 0; i < 100; i++) {
        uint64_t next = craton_random_next(&random);
        HASH(t, next);
    }
}

static void random_draws(trial *t)
{
    craton_random fork;
    craton_random_fork(&t->random, "b\xc3\xa4ume", 6, &fork);
    double reals[100];
    int64_t integers[100];
    MUST(craton_random_range, &fork, -1e3, 0.1, reals, COUNT(reals));
    MUST(craton_random_integers, &fork, INT64_MIN, INT64_MAX / 3, integers, COUNT(integers));
    craton_random_shuffle(&fork, integers, COUNT(integers), sizeof integers[0]);
    HASH(t, reals);
    HASH(t, integers);
    for (int bits = 0; bits < 64; bits++) {
        uint64_t below = craton_random_below(&fork, (UINT64_C(1) << bits) + 1);
        double uniform = craton_random_uniform(&fork);
        HASH(t, below);
        HASH(t, uniform);
    }
    const uint64_t seeds[] = {craton_seed_parse("-1"), craton_seed_parse("4294967297"),
                              craton_seed_parse("99999999999999999999999")};
    HASH(t, seeds);
}

static void hash_functions_of(trial *t, double a, double b)
{
    const double results[] = {craton_sin(a), craton_cos(a),      craton_exp(a),
                              craton_log(a), craton_atan2(a, b), craton_pow(a, b)};
    HASH(t, results);
}

static void maths(trial *t)
{
    const double reaches[] = {1e-9, 1, 30, 800, 1e8, 1e18};
    for (size_t i = 0; i < 100 * COUNT(reaches); i++) {
        double pair[2];
        draw(t, pair, 2, 0, reaches[i % COUNT(reaches)]);
        hash_functions_of(t, pair[0], pair[1]);
    }
}

/* A NaN that arithmetic makes has its sign set on x86 and clear on ARM. */
static void maths_at_the_edges(trial *t)
{
    const double endless = (double)INFINITY;
    const double edges[] = {0, -0.0, 1, -1, 0.5, -3, 64, 5e-324, 1e300, -1e300, endless, -endless};
    for (size_t i = 0; i < COUNT(edges); i++) {
        for (size_t k = 0; k < COUNT(edges); k++)
            hash_functions_of(t, edges[i], edges[k]);
    }
}

static void colors(trial *t)
{
    for (uint32_t level = 0; level < 256; level++) {
        float linear[3];
        craton_color_to_linear(level << 16 | (255 - level) << 8 | level / 2, linear);
        HASH(t, linear);
    }
}

static void write_and_read(trial *t, double value)
{
    craton_field *field, *again;
    craton_buffer *json;
    MUST(craton_field_constant, t->context, value, &field);
    MUST(craton_field_to_json, field, &json);
    MUST(craton_field_from_json, t->context, craton_buffer_data(json), craton_buffer_size(json),
         &again);
    take_buffer(t, json);
    MUST(craton_field_to_json, again, &json);
    take_buffer(t, json);
    craton_field_release(again);
    craton_field_release(field);
}

/* These pass through the C library's printf and strtod. */
static void numbers_as_text(trial *t)
{
    const double awkward[] = {0.1,  -0.0, 5e-324, 2.2250738585072014e-308, 1.7976931348623157e308,
                              1e23, 1e21, 1e-7,   9007199254740993.0,      4294967296.5};
    for (size_t i = 0; i < COUNT(awkward); i++)
        write_and_read(t, awkward[i]);
    for (int i = 0; i < 200; i++) {
        uint64_t bits = craton_random_next(&t->random);
        double value;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value))
            write_and_read(t, value);
    }
}

const golden_case core_cases[] = {
    {"core/random_stream", random_stream},
    {"core/random_draws", random_draws},
    {"core/maths", maths},
    {"core/maths_at_the_edges", maths_at_the_edges},
    {"core/colors", colors},
    {"core/numbers_as_text", numbers_as_text},
    {NULL, NULL},
};
