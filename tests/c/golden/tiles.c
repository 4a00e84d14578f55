/* Caves, dungeons, paths through them, and their levels in 3D. */
#include "golden.h"

static craton_tile_map *sample_cave(trial *t, uint32_t width, uint32_t height, craton_bool tunnel)
{
    DEFAULTS(caves, options);
    options.seed = 7;
    options.tunnel = tunnel;
    options.keep_largest = !tunnel;
    craton_tile_map *map;
    MUST(craton_caves, t->context, width, height, &options, &map);
    return map;
}

static craton_tile_map *sample_dungeon(trial *t, uint32_t width, uint32_t height)
{
    DEFAULTS(dungeon, options);
    options.seed = 7;
    craton_tile_map *map;
    MUST(craton_dungeon, t->context, width, height, &options, &map);
    return map;
}

static void take_map(trial *t, craton_tile_map *map)
{
    craton_cell ends[2];
    craton_buffer *buffer;
    uint32_t width, height;
    hash_tile_map(t, map);
    MUST(craton_tile_map_find_ends, map, &ends[0], &ends[1]);
    HASH(t, ends);
    MUST(craton_tile_map_to_text, map, &buffer);
    take_buffer(t, buffer);
    MUST(craton_tile_map_preview, map, 2, &width, &height, &buffer);
    take_buffer(t, buffer);
    craton_tile_map_release(map);
}

static void caves(trial *t)
{
    for (craton_bool tunnel = 0; tunnel <= 1; tunnel++)
        take_map(t, sample_cave(t, 131, 50, tunnel));
}

static void dungeon(trial *t)
{
    take_map(t, sample_dungeon(t, 90, 61));
}

static void paths(trial *t)
{
    enum { WIDTH = 70, HEIGHT = 41 };
    static float costs[WIDTH * HEIGHT];
    static double distances[WIDTH * HEIGHT];
    craton_tile_map *map = sample_cave(t, WIDTH, HEIGHT, 0);
    craton_cell start, goal;
    craton_buffer *cells;
    MUST(craton_tile_map_find_ends, map, &start, &goal);
    MUST(craton_tile_map_floor_cells, map, &cells);
    MUST(craton_tile_map_to_costs, map, NULL, costs);
    for (size_t i = 0; i < COUNT(costs); i++)
        costs[i] *= (float)(1 + craton_random_below(&t->random, 3)) * 0.7F;

    DEFAULTS(path_grid, options);
    for (options.neighbors = 4; options.neighbors <= 8; options.neighbors += 4) {
        const craton_cell *floor = craton_buffer_data(cells);
        craton_path_grid *grid;
        craton_buffer *path;
        double cost;
        uint8_t visible[200];
        MUST(craton_path_grid_create, t->context, costs, WIDTH, HEIGHT, &options, &grid);
        MUST(craton_path_grid_find_path, grid, &start, &goal, &path, &cost);
        MUST(craton_path_grid_distance_map, grid, &start, 1, distances);
        MUST(craton_path_grid_line_of_sight, grid, floor, floor + 90, COUNT(visible), visible);
        take_buffer(t, path);
        HASH(t, cost);
        HASH(t, distances);
        HASH(t, visible);
        craton_path_grid_release(grid);
    }
    craton_buffer_release(cells);
    craton_tile_map_release(map);
}

static void take_levels(trial *t, craton_tile_map *map)
{
    DEFAULTS(level, options);
    options.ceiling = 1;
    for (options.detail = CRATON_DETAIL_PLAIN; options.detail <= CRATON_DETAIL_DRESSED;
         options.detail++) {
        craton_scene *scene;
        MUST(craton_tile_map_to_scene, map, &options, &scene);
        take_scene(t, scene);
    }
    craton_tile_map_release(map);
}

static void cave_level(trial *t)
{
    take_levels(t, sample_cave(t, 22, 17, 0));
}

static void dungeon_level(trial *t)
{
    take_levels(t, sample_dungeon(t, 26, 19));
}

const golden_case tile_cases[] = {
    {"tiles/caves", caves},
    {"tiles/dungeon", dungeon},
    {"tiles/paths", paths},
    {"tiles/cave_level", cave_level},
    {"tiles/dungeon_level", dungeon_level},
    {NULL, NULL},
};
