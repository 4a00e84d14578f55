/* Writing an option table, and reading a caller's options through it.
 *
 *     #define OPTIONS craton_thermal_options
 *     CR_OPTION_TABLE(thermal,
 *                     CR_INT(iterations, 20, 0, 10000),
 *                     CR_DOUBLE(talus, 0.6, 0, 1e9))
 *     #undef OPTIONS
 *
 * defines `thermal_table`, `craton_thermal_options_init` and `craton_thermal_options_table`.
 * Pad a struct to a multiple of 8 bytes with `uint32_t reserved`, which has no row. */
#ifndef CR_CORE_OPTIONS_H
#define CR_CORE_OPTIONS_H

#include "core/grid.h"
#include "core/names.h"
#include "craton/options.h"

enum { CR_MAX_OPTIONS = 64, CR_MAX_OPTION_ELEMENTS = 4 };

#define CR_ELEMENT_SIZE(type)                                                                      \
    ((type) == CRATON_OPTION_DOUBLE || (type) == CRATON_OPTION_SEED ? 8U : 4U)
#define CR_ELEMENTS(bytes, type) ((bytes) / CR_ELEMENT_SIZE(type))

#define CR_OPTION(member, kind, low, high, ...)                                                    \
    {.name = #member,                                                                              \
     .type = CRATON_OPTION_##kind,                                                                 \
     .offset = offsetof(OPTIONS, member),                                                          \
     .count = CR_ELEMENTS(sizeof(((OPTIONS *)0)->member), CRATON_OPTION_##kind),                   \
     .min = (low),                                                                                 \
     .max = (high),                                                                                \
     __VA_ARGS__}
#define CR_EACH(value) .defaults = {value, value, value, value}

/* Numeric members may be arrays. The plural forms give each element its own default. */
#define CR_BOOL(member, value) CR_OPTION(member, BOOL, 0, 1, CR_EACH(value))
#define CR_INT(member, value, low, high) CR_OPTION(member, INT, low, high, CR_EACH(value))
#define CR_DOUBLE(member, value, low, high) CR_OPTION(member, DOUBLE, low, high, CR_EACH(value))
#define CR_INTS(member, low, high, ...) CR_OPTION(member, INT, low, high, .defaults = {__VA_ARGS__})
#define CR_DOUBLES(member, low, high, ...)                                                         \
    CR_OPTION(member, DOUBLE, low, high, .defaults = {__VA_ARGS__})
#define CR_SEED(member) CR_OPTION(member, SEED, 0, 0, CR_EACH(0))
#define CR_COLOR(member, value) CR_OPTION(member, COLOR, 0, 0xffffff, CR_EACH(value))
#define CR_CHOICE(member, value, names)                                                            \
    CR_OPTION(member, CHOICE, 0, (double)sizeof(names) / (double)sizeof(const char *) - 1,         \
              CR_EACH(value), .choices = (names))

/* Not given is 0 for an integer, or -1 if 0 is in its range, and CRATON_AUTO for a double. Python
 * spells them all None. */
#define CR_OPTIONAL_INT(member, low, high)                                                         \
    CR_OPTION(member, INT, low, high, CR_EACH((low) > 0 ? 0 : -1), .optional = 1)
#define CR_OPTIONAL_DOUBLE(member, low, high)                                                      \
    CR_OPTION(member, DOUBLE, low, high, CR_EACH(CRATON_AUTO), .optional = 1)
#define CR_OPTIONAL_SEED(member) CR_OPTION(member, SEED, 0, 0, CR_EACH(-1), .optional = 1)

/* Members that point to their values, which options/values.h checks, keeps and stores. `most` is
 * in bytes or items, and a range holds for each number. */
#define CR_POINTER_OPTION(member, kind, most, low, high)                                           \
    {.name = #member,                                                                              \
     .type = CRATON_OPTION_##kind,                                                                 \
     .offset = offsetof(OPTIONS, member),                                                          \
     .defaults = {most},                                                                           \
     .min = (low),                                                                                 \
     .max = (high)}
#define CR_TEXT(member, most) CR_POINTER_OPTION(member, TEXT, most, 0, 0)
#define CR_NUMBERS(member, most, low, high) CR_POINTER_OPTION(member, NUMBERS, most, low, high)
#define CR_POINTS(member, most)                                                                    \
    CR_POINTER_OPTION(member, POINTS, most, -CR_MAX_MAGNITUDE, CR_MAX_MAGNITUDE)
#define CR_OUTLINE(member, most)                                                                   \
    CR_POINTER_OPTION(member, OUTLINE, most, -CR_MAX_MAGNITUDE, CR_MAX_MAGNITUDE)
#define CR_FIELD(member) CR_POINTER_OPTION(member, FIELD, 0, 0, 0)
#define CR_HEIGHTMAP(member) CR_POINTER_OPTION(member, HEIGHTMAP, 0, 0, 0)
#define CR_STYLE(member) CR_POINTER_OPTION(member, STYLE, 0, 0, 0)
#define CR_STYLES(member, most) CR_POINTER_OPTION(member, STYLES, most, 0, 0)
#define CR_GUIDES(member) CR_POINTER_OPTION(member, GUIDES, 0, 0, 0)
#define CR_MASK(member) CR_POINTER_OPTION(member, MASK, 0, 0, 1)
#define CR_MODEL(member) CR_POINTER_OPTION(member, MODEL, 0, 0, 0)

/* Only the table, for a struct that is not public. */
#define CR_PRIVATE_OPTION_TABLE(topic, ...)                                                        \
    static const craton_option topic##_rows[] = {__VA_ARGS__};                                     \
    _Static_assert(CR_COUNT(topic##_rows) <= CR_MAX_OPTIONS, "too many options");                  \
    static const craton_option_table topic##_table = {.size = sizeof(OPTIONS),                     \
                                                      .count = CR_COUNT(topic##_rows),             \
                                                      .name = #topic,                              \
                                                      .options = topic##_rows};

#define CR_OPTION_TABLE(topic, ...)                                                                \
    CR_PRIVATE_OPTION_TABLE(topic, __VA_ARGS__)                                                                        \
    void craton_##topic##_options_init(OPTIONS *options, size_t size)                              \
    {                                                                                              \
        cr_options_init(&topic##_table, options, size);                                            \
    }                                                                                              \
    const craton_option_table *craton_##topic##_options_table(void)                                \
    {                                                                                              \
        return &topic##_table;                                                                     \
    }

#define CR_EACH_OPTION(row, table)                                                                 \
    for (const craton_option *(row) = (table)->options; (row) < (table)->options + (table)->count; \
         (row)++)

void cr_options_init(const craton_option_table *table, void *options, size_t size);

/* Fills a whole struct from the caller's, which may be NULL or from an older header, and checks
 * every number. An entry point calls this first and uses only `options` afterwards. */
craton_status cr_options_read(const craton_option_table *table, const void *given, void *options,
                              craton_error *error);

/* Fills a caller's initialised struct, which may be NULL or from an older header, and so shorter.
 */
void cr_options_give(void *to, const void *from, size_t size);

/* Bit for bit, of two whole structs of numbers. */
bool cr_options_equal(const craton_option_table *table, const void *a, const void *b);

/* The row called `name`, or NULL with an error that suggests the nearest. */
const craton_option *cr_option_find(const craton_option_table *table, const char *name,
                                    craton_error *error);

/* The bytes of its member. */
size_t cr_option_size(const craton_option *option);

/* The most bytes of a text, or items of a list. */
static inline size_t cr_option_limit(const craton_option *option)
{
    return (size_t)option->defaults[0];
}

/* Writes its default, and releases nothing. */
void cr_option_reset(const craton_option *option, void *options);

/* Of a numeric option. -0 is not 0. */
bool cr_option_is_default(const craton_option *option, const void *options);

uint64_t cr_option_seed(const craton_option *option, const void *options);

/* One element of a numeric option but a seed. */
double cr_option_get(const craton_option *option, const void *options, uint32_t element);

/* The same check and message for an argument that belongs to no table. NaN fails it. */
craton_status cr_check_range(const char *name, double value, double min, double max,
                             craton_error *error);

#endif
