/* Jobs that are large enough to report progress midway, or to take another method. */
#include "faults.h"

static void large_mesh(trial *t)
{
    craton_mesh *mesh = sample_ground(t, 200, 190), *both;
    MUST(craton_mesh_refresh_normals, mesh, NULL, 0, NULL);
    MUST(craton_mesh_merge, t->context, (const craton_mesh *[]){mesh, mesh}, NULL, 2, &both);
    take_mesh(t, both);

    craton_raycaster *raycaster;
    double places[2][20], heights[20];
    draw(t, places[0], 2 * 20, 0, 150);
    MUST(craton_raycaster_from_mesh, mesh, &raycaster);
    MUST(craton_raycaster_heights_at, raycaster, places[0], places[1], 20, heights);
    HASH(t, heights);
    craton_raycaster_release(raycaster);
    craton_mesh_release(mesh);
}

static void reworked_mesh(trial *t)
{
    craton_mesh *mesh = sample_ground(t, 70, 70), *made;
    MUST(craton_mesh_shaded, mesh, NULL, &made);
    take_mesh(t, made);
    MUST(craton_mesh_welded, mesh, NULL, &made);
    take_mesh(t, made);
    craton_mesh_release(mesh);
}

/* Gloss and opacity change within triangles, so a GLB needs its vertices split and sorted. */
static void mixed_materials(trial *t)
{
    enum { SIDE = 6 };
    float surfaces[SIDE * SIDE * 4];
    for (size_t i = 0; i < COUNT(surfaces); i++)
        surfaces[i] = (float)craton_random_below(&t->random, 5) / 4;
    craton_mesh *mesh = sample_ground(t, SIDE, SIDE);
    MUST(craton_mesh_set_attribute, mesh, CRATON_ATTRIBUTE_SURFACE, surfaces, SIDE * SIDE);
    float *colors = craton_buffer_data(craton_mesh_attribute(mesh, CRATON_ATTRIBUTE_COLOR));
    colors[3] = 0.5F;
    craton_buffer *glb;
    MUST(craton_mesh_encode, mesh, CRATON_MESH_FORMAT_GLB, &glb);
    take_buffer(t, glb);
    craton_mesh_release(mesh);
}

static void many_queries(trial *t)
{
    enum { POINTS = 70000 };
    static double places[2][POINTS], heights[POINTS];
    draw(t, places[0], 2 * POINTS, 0, 20);
    craton_field *field = sample_noise(t, 1, 0.1);
    craton_terrain *terrain;
    craton_window *window;
    MUST(craton_terrain_create, field, NULL, &terrain);
    MUST(craton_terrain_surface, terrain, places[0], places[1], POINTS, 0, heights, NULL);
    HASH(t, heights);
    MUST(craton_window_from_terrain, terrain, NULL, &window);
    MUST(craton_window_surface, window, places[0], places[1], POINTS, heights, NULL);
    HASH(t, heights);
    craton_window_release(window);
    craton_terrain_release(terrain);
    craton_field_release(field);
}

static void look_round(trial *t, const craton_path_grid *grid, craton_cell eye)
{
    enum { LINES = 2100 };
    craton_cell eyes[LINES], targets[LINES];
    uint8_t visible[LINES];
    for (int32_t i = 0; i < LINES; i++) {
        eyes[i] = eye;
        targets[i] = (craton_cell){i % 50, i / 50};
    }
    MUST(craton_path_grid_line_of_sight, grid, eyes, targets, LINES, visible);
    HASH(t, visible);
}

/* Searches that are stopped halfway must leave the grid's own memory fit for the next. */
static void long_paths(trial *t)
{
    enum { SIDE = 400 };
    static float costs[SIDE * SIDE];
    craton_tile_map *map;
    craton_path_grid *grid;
    craton_cell start, goal;
    MUST(craton_caves, t->context, SIDE, SIDE, NULL, &map);
    MUST(craton_tile_map_find_ends, map, &start, &goal);
    MUST(craton_tile_map_to_costs, map, NULL, costs);
    for (int uneven = 0; uneven <= 1; uneven++) {
        craton_buffer *path;
        double cost;
        costs[start.y * SIDE + start.x] += (float)uneven;
        MUST(craton_path_grid_create, t->context, costs, SIDE, SIDE, NULL, &grid);
        MUST(craton_path_grid_find_path, grid, &start, &goal, &path, &cost);
        take_buffer(t, path);
        look_round(t, grid, start);
        craton_path_grid_release(grid);
    }
    craton_tile_map_release(map);
}

/* Some rooms cannot be joined, and are walled up. */
static void crowded_dungeons(trial *t)
{
    DEFAULTS(dungeon, options);
    options.attempts = 400;
    options.min_room_size = 3;
    options.max_room_size = 5;
    for (options.seed = 0; options.seed < 12; options.seed++) {
        craton_tile_map *map;
        MUST(craton_dungeon, t->context, 30, 20, &options, &map);
        hash_tile_map(t, map);
        craton_tile_map_release(map);
    }
}

static void fine_erosion(trial *t)
{
    craton_heightmap *ground = sample_heightmap(t, 40, 40);
    DEFAULTS(erosion, options);
    options.valley_spacing = 70;
    MUST(craton_heightmap_erode, ground, 1, 6, &options);
    take_heightmap(t, ground);
}

const golden_case bulk_cases[] = {
    {"bulk/large_mesh", large_mesh},           {"bulk/reworked_mesh", reworked_mesh},
    {"bulk/mixed_materials", mixed_materials}, {"bulk/many_queries", many_queries},
    {"bulk/long_paths", long_paths},           {"bulk/crowded_dungeons", crowded_dungeons},
    {"bulk/fine_erosion", fine_erosion},       {NULL, NULL},
};
