#include "tiles/map.h"

#include "core/count.h"
#include "core/grid.h"

#include <math.h>
#include <string.h>

const craton_cell cr_four_ways[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

craton_status cr_check_map_size(uint64_t width, uint64_t height, craton_error *error)
{
    if (width > CRATON_MAX_TILE_MAP_SIDE || height > CRATON_MAX_TILE_MAP_SIDE)
        return CR_FAIL(
            error, CRATON_ERROR_LIMIT, "%llu x %llu cells is past the limit of %d a side",
            (unsigned long long)width, (unsigned long long)height, CRATON_MAX_TILE_MAP_SIDE);
    return cr_grid_check_size(width, height, error);
}

craton_status cr_tile_map_check(const craton_tile_map *map, craton_error *error)
{
    CR_REQUIRE(map, error);
    const uint8_t *tiles = cr_tiles(map);
    uint8_t bits = 0;
    for (size_t i = 0; i < map->tiles->size; i++)
        bits |= tiles[i];
    for (size_t i = 0; bits >= CR_TILE_COUNT && i < map->tiles->size; i++)
        if (tiles[i] >= CR_TILE_COUNT)
            return CR_FAIL(
                error, CRATON_ERROR_ARGUMENT, "the tile at (%zu, %zu) is %u; tiles go from 0 to %d",
                i % (size_t)map->width, i / (size_t)map->width, tiles[i], CR_TILE_COUNT - 1);
    return CRATON_OK;
}

craton_status cr_tile_map_hand_over(craton_status status, craton_tile_map *made,
                                    craton_tile_map **map)
{
    if (status == CRATON_OK)
        *map = made;
    else
        craton_tile_map_release(made);
    return status;
}

static craton_status fill(craton_tile_map *map, const uint8_t *tiles, craton_error *error)
{
    CR_TRY(craton_tile_map_describe(map, false, NULL, 0, NULL, 0, error));
    size_t count = (size_t)map->width * (size_t)map->height;
    CR_TRY(cr_buffer_create(map->object.context, count, 1, &map->tiles, error));
    if (!tiles) {
        memset(cr_tiles(map), CRATON_TILE_WALL, count);
        return CRATON_OK;
    }
    memcpy(cr_tiles(map), tiles, count);
    return cr_tile_map_check(map, error);
}

craton_status craton_tile_map_create(craton_context *context, const uint8_t *tiles, uint32_t width,
                                     uint32_t height, craton_tile_map **map, craton_error *error)
{
    CR_REQUIRE_RESULT(map, error);
    CR_REQUIRE(context, error);
    CR_TRY(cr_check_map_size(width, height, error));
    craton_tile_map *made = cr_object_create(context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    made->width = (int32_t)width;
    made->height = (int32_t)height;
    return cr_tile_map_hand_over(fill(made, tiles, error), made, map);
}

static bool lies_within(int32_t start, int32_t length, int32_t size)
{
    return start >= 0 && length >= 1 && length <= size - start;
}

craton_status craton_tile_map_describe(craton_tile_map *map, craton_bool is_cave,
                                       const craton_room *rooms, size_t room_count,
                                       const craton_room_link *links, size_t link_count,
                                       craton_error *error)
{
    CR_REQUIRE(map, error);
    CR_REQUIRE_COUNT(room_count, error);
    CR_REQUIRE_COUNT(link_count, error);
    if (room_count > 0)
        CR_REQUIRE(rooms, error);
    if (link_count > 0)
        CR_REQUIRE(links, error);
    for (size_t i = 0; i < room_count; i++)
        if (!lies_within(rooms[i].x, rooms[i].width, map->width) ||
            !lies_within(rooms[i].y, rooms[i].height, map->height))
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "room %zu is not inside the map", i);
    for (size_t i = 0; i < link_count; i++)
        if (links[i].a >= links[i].b || links[i].b >= room_count)
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                           "link %zu must name two of the %zu rooms, the lower first", i,
                           room_count);

    craton_buffer *new_rooms = NULL;
    craton_buffer *new_links = NULL;
    craton_context *context = map->object.context;
    CR_TRY(cr_buffer_copy(context, rooms, room_count, sizeof *rooms, &new_rooms, error));
    if (cr_buffer_copy(context, links, link_count, sizeof *links, &new_links, error) != CRATON_OK) {
        craton_buffer_release(new_rooms);
        return CRATON_ERROR_MEMORY;
    }
    craton_buffer_release(map->rooms);
    craton_buffer_release(map->links);
    map->rooms = new_rooms;
    map->links = new_links;
    map->is_cave = is_cave != 0;
    return CRATON_OK;
}

void craton_tile_map_retain(const craton_tile_map *map)
{
    cr_object_retain(map);
}

void craton_tile_map_release(const craton_tile_map *map)
{
    if (!cr_object_release(map))
        return;
    craton_buffer_release(map->tiles);
    craton_buffer_release(map->rooms);
    craton_buffer_release(map->links);
    cr_object_destroy((void *)map);
}

uint32_t craton_tile_map_width(const craton_tile_map *map)
{
    return map ? (uint32_t)map->width : 0;
}

uint32_t craton_tile_map_height(const craton_tile_map *map)
{
    return map ? (uint32_t)map->height : 0;
}

craton_buffer *craton_tile_map_tiles(const craton_tile_map *map)
{
    return map ? map->tiles : NULL;
}

craton_buffer *craton_tile_map_rooms(const craton_tile_map *map)
{
    return map ? map->rooms : NULL;
}

craton_buffer *craton_tile_map_links(const craton_tile_map *map)
{
    return map ? map->links : NULL;
}

craton_bool craton_tile_map_is_cave(const craton_tile_map *map)
{
    return map && map->is_cave;
}

craton_status craton_tile_map_floor_cells(const craton_tile_map *map, craton_buffer **cells,
                                          craton_error *error)
{
    CR_REQUIRE_RESULT(cells, error);
    CR_TRY(cr_tile_map_check(map, error));
    const uint8_t *tile = cr_tiles(map);
    size_t count = 0;
    for (size_t i = 0; i < map->tiles->size; i++)
        count += tile[i] != CRATON_TILE_WALL;
    CR_TRY(cr_buffer_create(map->object.context, count, sizeof(craton_cell), cells, error));
    craton_cell *next = (*cells)->data;
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++)
            if (*tile++ != CRATON_TILE_WALL)
                *next++ = (craton_cell){x, y};
    return CRATON_OK;
}

craton_status craton_tile_map_to_costs(const craton_tile_map *map, const float *tile_costs,
                                       float *costs, craton_error *error)
{
    static const float plain[CR_TILE_COUNT] = {0, 1, 1, 1};
    CR_TRY(cr_tile_map_check(map, error));
    CR_REQUIRE(costs, error);
    tile_costs = tile_costs ? tile_costs : plain;
    for (int tile = 0; tile < CR_TILE_COUNT; tile++)
        if (isnan(tile_costs[tile]))
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "the cost of tile %d is NaN", tile);
    for (size_t i = 0; i < map->tiles->size; i++)
        costs[i] = tile_costs[cr_tiles(map)[i]];
    return CRATON_OK;
}
