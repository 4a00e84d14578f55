/** Tile maps: caves, dungeons and levels of your own. Cells are (x, y), with row 0 at the north.
 *  Threads may read one map together; whoever writes its tiles needs it to itself. */
#ifndef CRATON_TILES_H
#define CRATON_TILES_H

#include "scene.h"

#define CRATON_MAX_TILE_MAP_SIDE 16384

typedef struct craton_tile_map craton_tile_map;

/** One byte each. All but walls can be walked on. */
enum {
    CRATON_TILE_WALL = 0,
    CRATON_TILE_FLOOR = 1,
    CRATON_TILE_CORRIDOR = 2,
    CRATON_TILE_DOOR = 3
};

typedef struct craton_cell {
    int32_t x;
    int32_t y;
} craton_cell;

/** The floor of a room. Its centre is (x + width / 2, y + height / 2), rounded down. */
typedef struct craton_room {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} craton_room;

/** Two rooms that a corridor joins, the lower index first. */
typedef struct craton_room_link {
    uint32_t a;
    uint32_t b;
} craton_room_link;

/** Copies `tiles[y][x]`, or makes solid wall if it is NULL. */
CRATON_API craton_status craton_tile_map_create(craton_context *context, const uint8_t *tiles,
                                                uint32_t width, uint32_t height,
                                                craton_tile_map **map, craton_error *error);
CRATON_API void craton_tile_map_retain(const craton_tile_map *map);
CRATON_API void craton_tile_map_release(const craton_tile_map *map);

CRATON_API uint32_t craton_tile_map_width(const craton_tile_map *map);
CRATON_API uint32_t craton_tile_map_height(const craton_tile_map *map);

/** `[y][x]`. They may be written in place. */
CRATON_API craton_buffer *craton_tile_map_tiles(const craton_tile_map *map);

/** Of `craton_room` and of `craton_room_link`, as when the map was made. Do not write them. */
CRATON_API craton_buffer *craton_tile_map_rooms(const craton_tile_map *map);
CRATON_API craton_buffer *craton_tile_map_links(const craton_tile_map *map);

/** Whether it is a cave, which gets walls of rock. */
CRATON_API craton_bool craton_tile_map_is_cave(const craton_tile_map *map);

/** Replaces what a map knows beside its tiles. */
CRATON_API craton_status craton_tile_map_describe(craton_tile_map *map, craton_bool is_cave,
                                                  const craton_room *rooms, size_t room_count,
                                                  const craton_room_link *links, size_t link_count,
                                                  craton_error *error);

/** A `craton_cell` for each walkable tile, row by row. */
CRATON_API craton_status craton_tile_map_floor_cells(const craton_tile_map *map,
                                                     craton_buffer **cells, craton_error *error);

/** Fills `costs[y][x]` for `craton_path_grid_create` from the cost of each of the four tiles, or
 *  with NULL `tile_costs` from 0 for a wall and 1 for the rest. */
CRATON_API craton_status craton_tile_map_to_costs(const craton_tile_map *map,
                                                  const float *tile_costs, float *costs,
                                                  craton_error *error);

/** Suggests a start at one far end of the map, in the middle of a room if it has rooms, and the
 *  floor tile that is the most 4-way steps from there. Both are (-1, -1) if all is wall. */
CRATON_API craton_status craton_tile_map_find_ends(const craton_tile_map *map, craton_cell *start,
                                                   craton_cell *exit, craton_error *error);

/** One line for each row: '#' wall, '.' floor, ',' corridor and '+' door. No line break ends it. */
CRATON_API craton_status craton_tile_map_to_text(const craton_tile_map *map, craton_buffer **text,
                                                 craton_error *error);

/** Takes any line ending, a byte-order mark, and white space round the rows. */
CRATON_API craton_status craton_tile_map_from_text(craton_context *context, const char *text,
                                                   size_t size, craton_tile_map **map,
                                                   craton_error *error);

/** RGB bytes, with `scale` pixels along each cell. With 0, the picture is about 800 across. */
CRATON_API craton_status craton_tile_map_preview(const craton_tile_map *map, uint32_t scale,
                                                 uint32_t *width, uint32_t *height,
                                                 craton_buffer **pixels, craton_error *error);

/** A cellular automaton. The border is always wall, and there is always some floor. */
typedef struct craton_caves_options {
    uint32_t struct_size;
    int32_t steps;
    uint64_t seed;
    double fill_chance;       /**< That a cell starts as wall, to the nearest 2^-16. */
    int32_t birth_limit;      /**< A floor with more walls than this round it becomes wall. */
    int32_t death_limit;      /**< A wall with fewer becomes floor. */
    craton_bool keep_largest; /**< Fills all caves but the largest. */
    craton_bool tunnel;       /**< Joins them all with corridors instead. */
} craton_caves_options;

CRATON_API void craton_caves_options_init(craton_caves_options *options, size_t size);
CRATON_API const craton_option_table *craton_caves_options_table(void);
CRATON_API craton_status craton_caves(craton_context *context, uint32_t width, uint32_t height,
                                      const craton_caves_options *options, craton_tile_map **map,
                                      craton_error *error);

/** Rooms at least three cells apart. Each corridor joins two of them and touches nothing else. */
typedef struct craton_dungeon_options {
    uint32_t struct_size;
    int32_t attempts; /**< Rooms to try. One that comes too near another is dropped. */
    uint64_t seed;
    int32_t min_room_size;
    int32_t max_room_size;
    /** Corridors for each room beyond a minimum spanning tree, as far as neighbouring rooms can be
     *  joined without a crossing. */
    double loops;
    craton_bool doors; /**< Marks the cell by which a corridor enters a room. */
    uint32_t reserved;
} craton_dungeon_options;

CRATON_API void craton_dungeon_options_init(craton_dungeon_options *options, size_t size);
CRATON_API const craton_option_table *craton_dungeon_options_table(void);
CRATON_API craton_status craton_dungeon(craton_context *context, uint32_t width, uint32_t height,
                                        const craton_dungeon_options *options,
                                        craton_tile_map **map, craton_error *error);

typedef int32_t craton_wall_style;
enum {
    CRATON_WALLS_AUTO = 0, /**< Rock for a cave, and blocks for the rest. */
    CRATON_WALLS_BLOCKS = 1,
    CRATON_WALLS_ROCK = 2 /**< Along smooth contours, within a third of a cell of the tiles. */
};

typedef int32_t craton_level_detail;
enum {
    CRATON_DETAIL_AUTO = 0,   /**< Dressed up to 16,384 cells, and plain beyond. */
    CRATON_DETAIL_PLAIN = 1,  /**< Bare merged faces, in daylight. */
    CRATON_DETAIL_DRESSED = 2 /**< Stonework, torches and props, in a dark environment. */
};

typedef struct craton_level_options {
    uint32_t struct_size;
    craton_wall_style walls;
    double cell_size; /**< Cell (x, y) covers from (x, 0, y) * cell_size up to the next. */
    double wall_height;
    craton_bool ceiling;
    craton_bool door_frames;
    uint32_t floor_color; /**< sRGB, as 0xRRGGBB. */
    uint32_t wall_color;
    craton_level_detail detail;
    int32_t lights; /**< The most torches that are real lights. */
} craton_level_options;

CRATON_API void craton_level_options_init(craton_level_options *options, size_t size);
CRATON_API const craton_option_table *craton_level_options_table(void);

/** The nodes "floor", "walls", perhaps "ceiling", "door_frames" and "dressing", and the empty
 *  "start" and "exit", whose +z faces open floor. The box colliders of "walls" cover the wall tiles
 *  exactly. Rock stands out from those, so "walls/rock" adds a mesh collider of it. */
CRATON_API craton_status craton_tile_map_to_scene(const craton_tile_map *map,
                                                  const craton_level_options *options,
                                                  craton_scene **scene, craton_error *error);

#endif
