#include "core/count.h"
#include "core/list.h"
#include "core/unicode.h"
#include "tiles/map.h"

#include <string.h>

static const char symbols[CR_TILE_COUNT] = {'#', '.', ',', '+'};

craton_status craton_tile_map_to_text(const craton_tile_map *map, craton_buffer **text,
                                      craton_error *error)
{
    CR_REQUIRE_RESULT(text, error);
    CR_TRY(cr_tile_map_check(map, error));
    CR_TRY(cr_buffer_create(map->object.context, (size_t)map->height, (size_t)map->width + 1, text,
                            error));
    const uint8_t *tile = cr_tiles(map);
    char *next = (*text)->data;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++)
            *next++ = symbols[*tile++];
        *next++ = y + 1 < map->height ? '\n' : '\0';
    }
    (*text)->size--;
    return CRATON_OK;
}

typedef struct line {
    const char *start;
    size_t length;
    size_t indent;
} line;

static bool is_space(char letter)
{
    return letter == ' ' || letter == '\t';
}

/* Moves `at` past the line, and gives it without the white space at its ends. */
static line take_line(const char **at, const char *end)
{
    const char *first = *at;
    const char *stop = first;
    while (stop < end && *stop != '\n' && *stop != '\r')
        stop++;
    *at = stop + (stop < end) + (end - stop > 1 && stop[0] == '\r' && stop[1] == '\n');
    const char *start = first;
    while (start < stop && is_space(*start))
        start++;
    while (stop > start && is_space(stop[-1]))
        stop--;
    return (line){start, (size_t)(stop - start), (size_t)(start - first)};
}

static craton_status add_row(cr_list *tiles, line row, size_t number, craton_error *error)
{
    uint8_t *out = cr_list_grow(tiles, row.length, error);
    if (!out)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < row.length; i++) {
        const char *found = memchr(symbols, row.start[i], sizeof symbols);
        if (row.start[i] == '\t')
            return CR_FAIL(error, CRATON_ERROR_FORMAT,
                           "line %zu, column %zu has a tab; nothing may stand between tiles",
                           number, row.indent + i + 1);
        if (!found) {
            bool printable = row.start[i] >= ' ' && row.start[i] <= '~';
            return CR_FAIL(error, CRATON_ERROR_FORMAT,
                           "line %zu, column %zu has '%c' (byte %u); a map is made of # . , and +",
                           number, row.indent + i + 1, printable ? row.start[i] : '?',
                           (unsigned char)row.start[i]);
        }
        out[i] = (uint8_t)(found - symbols);
    }
    return CRATON_OK;
}

static craton_status read_rows(const char *text, size_t size, cr_list *tiles, craton_tile_map **map,
                               craton_error *error)
{
    size_t width = 0;
    size_t height = 0;
    size_t first_line = 0;
    const char *end = text + size;
    for (size_t number = 1; text < end; number++) {
        line row = take_line(&text, end);
        if (row.length == 0)
            continue;
        first_line = height == 0 ? number : first_line;
        width = height == 0 ? row.length : width;
        if (number != first_line + height)
            return CR_FAIL(error, CRATON_ERROR_FORMAT,
                           "line %zu is blank, in the middle of the map", first_line + height);
        CR_TRY(cr_check_map_size(row.length, ++height, error));
        CR_TRY(add_row(tiles, row, number, error));
        if (row.length != width)
            return CR_FAIL(error, CRATON_ERROR_FORMAT,
                           "the map is ragged: line %zu has %zu tiles, and line %zu has %zu",
                           number, row.length, first_line, width);
    }
    if (height == 0)
        return CR_FAIL(error, CRATON_ERROR_FORMAT, "the map's text is empty");
    return craton_tile_map_create(tiles->context, tiles->items, (uint32_t)width, (uint32_t)height,
                                  map, error);
}

craton_status craton_tile_map_from_text(craton_context *context, const char *text, size_t size,
                                        craton_tile_map **map, craton_error *error)
{
    CR_REQUIRE_RESULT(map, error);
    CR_REQUIRE(context, error);
    CR_REQUIRE(text, error);
    CR_REQUIRE_COUNT(size, error);
    cr_scratch work = {.context = context};
    cr_list tiles = CR_LIST(context, uint8_t);
    craton_status status = cr_as_utf8(&text, &size, &work, error);
    if (status == CRATON_OK)
        status = read_rows(text, size, &tiles, map, error);
    cr_list_release(&tiles);
    cr_scratch_release(&work);
    return status;
}
