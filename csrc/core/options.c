#include "core/options.h"

#include "core/maths.h"
#include "core/number.h"
#include "craton/random.h"

#include <math.h>
#include <string.h>

static size_t element_size(const craton_option *option)
{
    return CR_ELEMENT_SIZE(option->type);
}

size_t cr_option_size(const craton_option *option)
{
    if (option->count > 0)
        return option->count * element_size(option);
    bool is_list = option->type == CRATON_OPTION_NUMBERS || option->type == CRATON_OPTION_POINTS ||
                   option->type == CRATON_OPTION_OUTLINE || option->type == CRATON_OPTION_RINGS ||
                   option->type == CRATON_OPTION_STYLES;
    return is_list ? sizeof(craton_list) : sizeof(void *);
}

static bool fits(const craton_option *option, size_t struct_size)
{
    return option->offset + cr_option_size(option) <= struct_size;
}

static uint32_t size_of(const void *options)
{
    uint32_t size = 0;
    memcpy(&size, options, sizeof size);
    return size;
}

double cr_option_get(const craton_option *option, const void *options, uint32_t element)
{
    const char *place = (const char *)options + option->offset + element * element_size(option);
    if (option->type == CRATON_OPTION_DOUBLE) {
        double value = 0;
        memcpy(&value, place, sizeof value);
        return value;
    }
    int32_t whole = 0;
    memcpy(&whole, place, sizeof whole);
    return whole;
}

static void put(const craton_option *option, void *options, uint32_t element, double value)
{
    char *place = (char *)options + option->offset + element * element_size(option);
    if (option->type == CRATON_OPTION_DOUBLE) {
        memcpy(place, &value, sizeof value);
    } else if (option->type == CRATON_OPTION_SEED) {
        uint64_t seed = (uint64_t)(int64_t)value;
        memcpy(place, &seed, sizeof seed);
    } else {
        int32_t whole = (int32_t)value;
        memcpy(place, &whole, sizeof whole);
    }
}

void cr_option_reset(const craton_option *option, void *options)
{
    memset((char *)options + option->offset, 0, cr_option_size(option));
    for (uint32_t i = 0; i < option->count; i++)
        put(option, options, i, option->defaults[i]);
}

uint64_t cr_option_seed(const craton_option *option, const void *options)
{
    uint64_t seed = 0;
    memcpy(&seed, (const char *)options + option->offset, sizeof seed);
    return seed;
}

bool cr_option_is_default(const craton_option *option, const void *options)
{
    if (option->type == CRATON_OPTION_SEED)
        return cr_option_seed(option, options) == (uint64_t)(int64_t)option->defaults[0];
    for (uint32_t i = 0; i < option->count; i++) {
        double value = cr_option_get(option, options, i);
        if (value != option->defaults[i] || (value == 0 && signbit(value)))
            return false;
    }
    return true;
}

void cr_options_init(const craton_option_table *table, void *options, size_t size)
{
    if (!options || size < sizeof(uint32_t))
        return;
    uint32_t known = size < table->size ? (uint32_t)size : table->size;
    memset(options, 0, known);
    memcpy(options, &known, sizeof known);
    CR_EACH_OPTION (row, table)
        for (uint32_t i = 0; i < row->count && fits(row, known); i++)
            put(row, options, i, row->defaults[i]);
}

craton_status cr_check_range(const char *name, double value, double min, double max,
                             craton_error *error)
{
    if (value >= min && value <= max)
        return CRATON_OK;
    return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s must be %s to %s, got %s", name,
                   cr_format_double(min).text, cr_format_double(max).text,
                   cr_format_double(value).text);
}

static craton_status check(const craton_option *option, double value, craton_error *error)
{
    if (option->optional && value == option->defaults[0])
        return CRATON_OK;
    return cr_check_range(option->name, value, option->min, option->max, error);
}

craton_status cr_options_read(const craton_option_table *table, const void *given, void *options,
                              craton_error *error)
{
    cr_options_init(table, options, table->size);
    if (!given)
        return CRATON_OK;
    uint32_t size = size_of(given);
    if (size < sizeof size || size > table->size)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "the %s options have struct_size %u; start them with craton_%s_options_init",
                       table->name, size, table->name);
    CR_EACH_OPTION (row, table) {
        if (!fits(row, size))
            continue;
        memcpy((char *)options + row->offset, (const char *)given + row->offset,
               cr_option_size(row));
        for (uint32_t i = 0; i < row->count && row->type != CRATON_OPTION_SEED; i++)
            CR_TRY(check(row, cr_option_get(row, options, i), error));
    }
    return CRATON_OK;
}

const craton_option *cr_option_find(const craton_option_table *table, const char *name,
                                    craton_error *error)
{
    const char *names[CR_MAX_OPTIONS];
    for (uint32_t i = 0; i < table->count; i++) {
        names[i] = table->options[i].name;
        if (strcmp(names[i], name) == 0)
            return &table->options[i];
    }
    cr_set_unknown_name(error, CRATON_ERROR_ARGUMENT, "option", name, names, table->count);
    return NULL;
}

static craton_status find_to_set(const craton_option_table *table, const void *options,
                                 const char *name, const craton_option **option,
                                 craton_error *error)
{
    CR_REQUIRE(table, error);
    CR_REQUIRE(options, error);
    CR_REQUIRE(name, error);
    *option = cr_option_find(table, name, error);
    if (!*option)
        return CRATON_ERROR_ARGUMENT;
    if (!fits(*option, size_of(options)))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s lies past the size of these options",
                       name);
    return CRATON_OK;
}

static craton_status refuse_pointer(const craton_option *option, craton_error *error)
{
    return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                   "%s is not numeric, so it cannot be set by name; assign its member",
                   option->name);
}

static craton_status check_number(const craton_option *option, double value, craton_error *error)
{
    const double exact_integers = 9007199254740991.0;
    if (option->type == CRATON_OPTION_SEED)
        CR_TRY(cr_check_range("a seed that is not written as text", value, -exact_integers,
                              exact_integers, error));
    else
        CR_TRY(cr_check_range(option->name, value, option->min, option->max, error));
    if (option->type != CRATON_OPTION_DOUBLE && value != floor(value))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s must be a whole number, got %s",
                       option->name, cr_format_double(value).text);
    return CRATON_OK;
}

craton_status craton_options_set(const craton_option_table *table, void *options, const char *name,
                                 const double *values, size_t count, craton_error *error)
{
    const craton_option *option = NULL;
    CR_TRY(find_to_set(table, options, name, &option, error));
    CR_REQUIRE(values, error);
    if (option->count == 0 && count > 0)
        return refuse_pointer(option, error);
    if (count != 1 && option->count == 1)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s takes one number, got %zu", name, count);
    if (count != 1 && count != option->count)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s takes one number or %u, got %zu", name,
                       option->count, count);
    for (size_t i = 0; i < count; i++)
        CR_TRY(check_number(option, values[i], error));
    for (uint32_t i = 0; i < option->count; i++)
        put(option, options, i, values[count == 1 ? 0 : i]);
    return CRATON_OK;
}

craton_status craton_options_set_text(const craton_option_table *table, void *options,
                                      const char *name, const char *text, craton_error *error)
{
    const craton_option *option = NULL;
    CR_TRY(find_to_set(table, options, name, &option, error));
    CR_REQUIRE(text, error);
    if (option->count == 0)
        return refuse_pointer(option, error);
    if (option->type == CRATON_OPTION_SEED) {
        uint64_t seed = craton_seed_parse(text);
        memcpy((char *)options + option->offset, &seed, sizeof seed);
    } else if (option->type == CRATON_OPTION_CHOICE) {
        int32_t index = 0;
        CR_TRY(cr_choose(name, text, option->choices, (size_t)option->max + 1, &index, error));
        put(option, options, 0, index);
    } else if (option->type == CRATON_OPTION_COLOR) {
        uint32_t color = 0;
        if (craton_color_parse(text, &color, error) != CRATON_OK) {
            cr_prefix_error(error, "%s", name);
            return CRATON_ERROR_ARGUMENT;
        }
        for (uint32_t i = 0; i < option->count; i++)
            put(option, options, i, color);
    } else {
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s must be %s, got the text '%.80s'", name,
                       option->type == CRATON_OPTION_BOOL ? "true or false" : "a number", text);
    }
    return CRATON_OK;
}

void cr_options_give(void *to, const void *from, size_t size)
{
    uint32_t room = 0;
    if (to)
        memcpy(&room, to, sizeof room);
    if (room > sizeof room)
        memcpy((char *)to + sizeof room, (const char *)from + sizeof room,
               CR_MIN(room, size) - sizeof room);
}

bool cr_options_equal(const craton_option_table *table, const void *a, const void *b)
{
    return memcmp(a, b, table->size) == 0;
}
