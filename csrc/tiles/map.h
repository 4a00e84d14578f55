/* The inside of a tile map. */
#ifndef CR_TILES_MAP_H
#define CR_TILES_MAP_H

#include "core/buffer.h"
#include "craton/tiles.h"

enum { CR_TILE_COUNT = CRATON_TILE_DOOR + 1 };

struct craton_tile_map {
    cr_object object;
    int32_t width;
    int32_t height;
    bool is_cave;
    craton_buffer *tiles; /* Users write these in place: see `cr_tile_map_check`. */
    craton_buffer *rooms;
    craton_buffer *links;
};

/* East, south, west and north. */
extern const craton_cell cr_four_ways[4];

/* sRGB, for pictures. */
extern const uint32_t cr_tile_colors[CR_TILE_COUNT];

craton_status cr_check_map_size(uint64_t width, uint64_t height, craton_error *error);

/* Refuses NULL, and a byte that is no tile. */
craton_status cr_tile_map_check(const craton_tile_map *map, craton_error *error);

/* Ends a call that makes a map: hands `made` over if all went well, or else releases it. */
craton_status cr_tile_map_hand_over(craton_status status, craton_tile_map *made,
                                    craton_tile_map **map);

static inline uint8_t *cr_tiles(const craton_tile_map *map)
{
    return map->tiles->data;
}

static inline size_t cr_tile_index(const craton_tile_map *map, int32_t x, int32_t y)
{
    return (size_t)y * (size_t)map->width + (size_t)x;
}

/* Beyond the edge all is wall. */
static inline uint8_t cr_tile_at(const craton_tile_map *map, int32_t x, int32_t y)
{
    bool inside = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return inside ? cr_tiles(map)[cr_tile_index(map, x, y)] : CRATON_TILE_WALL;
}

static inline craton_cell cr_room_center(craton_room room)
{
    return (craton_cell){room.x + room.width / 2, room.y + room.height / 2};
}

#endif
