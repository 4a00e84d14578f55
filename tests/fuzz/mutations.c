#include "mutations.h"

#include <craton/craton.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { PNG_SIGNATURE_SIZE = 8, CHUNK_OVERHEAD = 12, MOST_VALUES = 4096, LONGEST_VALUE = 4096 };

static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1) * 0xedb88320u;
    }
    return ~sum;
}

void mend_png_checksums(uint8_t *bytes, size_t size)
{
    if (size < PNG_SIGNATURE_SIZE || memcmp(bytes + 1, "PNG", 3) != 0)
        return;
    for (size_t at = PNG_SIGNATURE_SIZE; size - at >= CHUNK_OVERHEAD;) {
        size_t length = 0;
        for (size_t i = 0; i < 4; i++)
            length = length << 8 | bytes[at + i];
        if (length > size - at - CHUNK_OVERHEAD)
            return;
        uint32_t sum = checksum(bytes + at + 4, length + 4);
        at += length + CHUNK_OVERHEAD;
        for (size_t i = 0; i < 4; i++)
            bytes[at - 1 - i] = (uint8_t)(sum >> 8 * i);
    }
}

/* A value lies from `start` to `end`. Its key, if it has one, lies from `key` to `start`. */
typedef struct value {
    size_t key;
    size_t start;
    size_t end;
} value;

typedef struct outline {
    const char *text;
    size_t count;
    value values[MOST_VALUES];
} outline;

static bool is_one_of(char c, const char *set)
{
    return c != 0 && strchr(set, c);
}

static size_t token_end(const char *text, size_t size, size_t at)
{
    if (text[at++] == '"') {
        while (at < size && text[at] != '"')
            at += text[at] == '\\' ? 2 : 1;
        return at < size ? at + 1 : size;
    }
    while (at < size && !is_one_of(text[at], ",:]} \n"))
        at++;
    return at;
}

static void find_values(outline *found, const char *text, size_t size)
{
    size_t open[MOST_VALUES];
    size_t depth = 0;
    size_t key = SIZE_MAX;
    found->text = text;
    found->count = 0;
    for (size_t at = 0, end = 0; at < size && found->count < MOST_VALUES; at = end) {
        end = is_one_of(text[at], "[]{},: \n") ? at + 1 : token_end(text, size, at);
        if (is_one_of(text[at], "]}") && depth > 0)
            found->values[open[--depth]].end = end;
        if (is_one_of(text[at], "]},: \n"))
            continue;
        if (end < size && text[end] == ':') {
            key = at;
            continue;
        }
        if (is_one_of(text[at], "[{"))
            open[depth++] = found->count;
        found->values[found->count++] = (value){key < at ? key : at, at, end};
        key = SIZE_MAX;
    }
}

static size_t draw(craton_random *random, size_t count)
{
    return (size_t)craton_random_below(random, count);
}

/* A donor's value under the same key as `target`, or else any. */
static value find_alike(const outline *donor, const char *text, value target, craton_random *random)
{
    size_t key_size = target.start - target.key;
    value other = {0};
    for (int tries = draw(random, 4) == 0 ? 1 : 200; tries > 0; tries--) {
        other = donor->values[draw(random, donor->count)];
        if (other.start - other.key == key_size &&
            memcmp(donor->text + other.key, text + target.key, key_size) == 0)
            break;
    }
    return other;
}

static const char *awkward_value(craton_random *random, bool is_number)
{
    static const char *const numbers[] = {"0",      "-0.0",       "-1",         "0.5",
                                          "1e-7",   "1e-30",      "1e-45",      "5e-324",
                                          "255",    "1025",       "65536",      "1e6",
                                          "-1e6",   "1e9",        "-1e9",       "1e12",
                                          "1e15",   "1e19",       "1e30",       "-1e30",
                                          "3.4e38", "-3.4e38",    "1e39",       "1e300",
                                          "1e308",  "1e999",      "1e-9",       "-1e308",
                                          "1e-300", "2147483647", "4294967296", "9007199254740993"};
    static const char *const others[] = {"null",
                                         "true",
                                         "false",
                                         "[]",
                                         "{}",
                                         "\"\"",
                                         "[[]]",
                                         "[0, 0]",
                                         "[0, 0, 0]",
                                         "[1, 2, 3, 4]",
                                         "[{}]",
                                         "[null]",
                                         "\"#1\"",
                                         "\"\\u0000\"",
                                         "\"\\ud800\"",
                                         "\"a\\nb\"",
                                         "\"\xff\"",
                                         "\"\\u20ac\"",
                                         "[1e30, -1e30, 1e30]"};
    if (draw(random, 8) < (is_number ? 7u : 2u))
        return numbers[draw(random, sizeof numbers / sizeof *numbers)];
    return others[draw(random, sizeof others / sizeof *others)];
}

static size_t splice(char *text, size_t size, size_t room, size_t from, size_t to, const char *with)
{
    size_t length = strlen(with);
    if (size - (to - from) + length > room)
        return 0;
    memmove(text + from + length, text + to, size - to);
    for (size_t i = 0; i < length; i++)
        text[from + i] = with[i];
    return size - (to - from) + length;
}

size_t mutate_json(char *text, size_t size, size_t room, const char *donor, size_t donor_size,
                   uint32_t seed)
{
    static outline own;
    static outline other;
    find_values(&own, text, size);
    find_values(&other, donor, donor_size);
    if (own.count < 2 || other.count == 0)
        return 0;
    craton_random random;
    craton_random_init(&random, seed);
    value target = own.values[1 + draw(&random, own.count - 1)];
    value alike = find_alike(&other, text, target, &random);
    bool is_number = is_one_of(text[target.start], "-0123456789");
    char piece[LONGEST_VALUE];
    switch (draw(&random, is_number ? 9 : 5)) {
    case 0: /* Remove it, with a comma. */
        if (target.end < size && text[target.end] == ',')
            return splice(text, size, room, target.key, target.end + 1, "");
        while (target.key > 0 && is_one_of(text[target.key - 1], ", \n"))
            target.key--;
        return splice(text, size, room, target.key, target.end, "");
    case 1: /* Add a member or an element before it. */
        if (target.key < target.start)
            alike = other.values[draw(&random, other.count)];
        (void)snprintf(piece, sizeof piece, "%.*s,", (int)(alike.end - alike.key),
                       donor + alike.key);
        return splice(text, size, room, target.key, target.key, piece);
    case 2:
    case 3:
        (void)snprintf(piece, sizeof piece, "%.*s", (int)(alike.end - alike.start),
                       donor + alike.start);
        return splice(text, size, room, target.start, target.end, piece);
    case 5:
        (void)snprintf(piece, sizeof piece, "%zu", draw(&random, 33));
        return splice(text, size, room, target.start, target.end, piece);
    default:
        return splice(text, size, room, target.start, target.end,
                      awkward_value(&random, is_number));
    }
}
