/* Endless ground. Most of it is read 1e10 m out, where 32 bits do not reach. */
#include "golden.h"

#define FAR 1e10
#define CHUNK_SIZE 2.5
#define FAR_CHUNK ((int64_t)(FAR / CHUNK_SIZE))

static void presets(trial *t)
{
    craton_field *field;
    MUST(craton_field_hills, t->context, NULL, &field);
    take_field(t, field, 83);
    MUST(craton_field_mountains, t->context, NULL, &field);
    take_field(t, field, 83);
    MUST(craton_field_dunes, t->context, NULL, &field);
    take_field(t, field, 83);
    MUST(craton_field_archipelago, t->context, NULL, &field);
    take_field(t, field, 83);
    MUST(craton_field_canyons, t->context, NULL, &field);
    take_field(t, field, 83);
}

static void shaping(trial *t)
{
    const double path[] = {-90, -4, -70, 10, -6, 5, 20, -9, 80, 95, -11, 60};
    craton_field *ground = sample_noise(t, 1, 0.02), *field;
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        MUST(craton_field_carve_valley, ground, path, COUNT(path) / dimensions, dimensions, NULL,
             &field);
        take_field(t, field, 9);
    }
    MUST(craton_field_flatten_arena, ground, NULL, &field);
    take_field(t, field, 9);
    craton_field_release(ground);
}

/* With two layers, a skirt, and a stroke of each brush near (FAR, 0). */
static craton_terrain *sample_terrain(trial *t)
{
    DEFAULTS(terrain, options);
    options.resolution = 8;
    options.chunk_size = CHUNK_SIZE;
    options.skirt = 0.3;
    options.texture_size = 7;
    craton_field *field = sample_noise(t, 6, 0.2);
    craton_terrain *terrain;
    MUST(craton_terrain_create, field, &options, &terrain);
    DEFAULTS(layer, layer);
    MUST(craton_terrain_add_layer, terrain, NULL, &layer);
    layer.color = 0x887766;
    layer.min_slope = 0.4;
    MUST(craton_terrain_add_layer, terrain, field, &layer);
    craton_field_release(field);

    DEFAULTS(brush, brush);
    brush.radius = 2.2;
    brush.amount = 0.7;
    for (brush.brush = 0; brush.brush <= CRATON_BRUSH_CRATER; brush.brush++) {
        double x, z;
        draw(t, &x, 1, FAR, 2);
        draw(t, &z, 1, 0, 2);
        MUST(craton_terrain_edit, terrain, &x, &z, 1, &brush);
    }
    return terrain;
}

static void hash_chunk(trial *t, const craton_chunk *chunk)
{
    hash_bytes(t, craton_chunk_origin(chunk), 3 * sizeof(double));
    hash_mesh(t, craton_chunk_mesh(chunk));
    hash_buffer(t, craton_chunk_weights(chunk));
}

static void chunks(trial *t)
{
    const craton_chunk_spec specs[] = {
        {.x = 0, .z = -1},
        {.x = FAR_CHUNK, .z = -1, .neighbor_lods = {1, 0, 2, 3}},
        {.x = -FAR_CHUNK, .z = 3 * FAR_CHUNK, .lod = 1, .neighbor_lods = {0, 2, 0, 0}}};
    craton_terrain *terrain = sample_terrain(t);
    for (size_t i = 0; i < COUNT(specs); i++) {
        craton_chunk *chunk;
        craton_scatter *points;
        MUST(craton_terrain_chunk, terrain, &specs[i], &chunk);
        MUST(craton_terrain_scatter_chunk, terrain, chunk, 0.4, NULL, NULL, &points);
        hash_chunk(t, chunk);
        take_scatter(t, points);
        craton_chunk_release(chunk);
    }
    craton_terrain_release(terrain);
}

static void natural_colors(trial *t)
{
    craton_field *field;
    craton_terrain *terrain;
    craton_mesh *mesh;
    MUST(craton_field_mountains, t->context, NULL, &field);
    MUST(craton_terrain_create, field, NULL, &terrain);
    MUST(craton_terrain_color_ground, terrain, NULL);
    MUST(craton_terrain_to_mesh, terrain, 500, -300, 900, 700, 4, &mesh);
    take_mesh(t, mesh);
    craton_terrain_release(terrain);
    craton_field_release(field);
}

enum { QUERIES = 50 };
typedef struct queries {
    double x[QUERIES], z[QUERIES], heights[QUERIES], normals[3 * QUERIES];
} queries;

static queries draw_queries(trial *t, double reach)
{
    queries asked = {0};
    draw(t, asked.x, QUERIES, FAR, reach);
    draw(t, asked.z, QUERIES, 0, reach);
    return asked;
}

static void surface_and_rays(trial *t)
{
    craton_terrain *terrain = sample_terrain(t);
    queries asked = draw_queries(t, 6);
    MUST(craton_terrain_surface, terrain, asked.x, asked.z, QUERIES, 1, asked.heights,
         asked.normals);
    HASH(t, asked);

    double origins[3 * QUERIES], directions[3 * QUERIES];
    craton_hit hits[QUERIES];
    DEFAULTS(terrain_raycast, options);
    options.max_distance = 12;
    draw_rays(t, origins, directions, QUERIES, FAR, 5);
    MUST(craton_terrain_raycast, terrain, origins, directions, QUERIES, &options, hits);
    HASH(t, hits);

    craton_scatter *points;
    MUST(craton_terrain_scatter, terrain, 1, 0.9, (const double[]){FAR - 5, -5, FAR + 5, 5}, NULL,
         NULL, &points);
    take_scatter(t, points);
    craton_terrain_release(terrain);
}

static void colliders(trial *t)
{
    craton_terrain *terrain = sample_terrain(t);
    craton_heightmap *ground = sample_heightmap(t, 11, 7);
    craton_mesh *mesh;
    DEFAULTS(region, region);
    region.chunks[0] = 2;
    MUST(craton_terrain_collision_mesh, terrain, FAR_CHUNK - 1, 0, &region, &mesh);
    take_mesh(t, mesh);
    DEFAULTS(heightfield, options);
    for (options.engine = 0; options.engine <= CRATON_PHYSICS_JOLT; options.engine++) {
        craton_heightfield shape;
        craton_buffer *heights;
        if (options.engine == CRATON_PHYSICS_JOLT)
            MUST(craton_heightmap_heightfield, ground, CRATON_DIAGONAL_NORTHWEST, &options, &shape,
                 &heights);
        else
            MUST(craton_terrain_heightfield, terrain, FAR_CHUNK - 1, 0, &region, &options, &shape,
                 &heights);
        HASH(t, shape);
        take_buffer(t, heights);
    }
    craton_heightmap_release(ground);
    craton_terrain_release(terrain);
}

static void hash_entries(trial *t, const craton_chunk_entry *entries, uint32_t count)
{
    HASH(t, count);
    for (uint32_t i = 0; i < count; i++) {
        HASH(t, entries[i].spec);
        if (entries[i].chunk)
            hash_chunk(t, entries[i].chunk);
    }
}

static void streamer(trial *t)
{
    craton_terrain *terrain = sample_terrain(t);
    craton_streamer *streamer;
    DEFAULTS(streamer, options);
    options.load_radius = 3;
    options.unload_radius = 3.5;
    MUST(craton_streamer_create, terrain, (const double[]){1, 2}, 2, &options, &streamer);
    for (int step = -3; step <= 3; step++) {
        const craton_changes *changes;
        MUST(craton_streamer_update, streamer, FAR + 1.9 * step, 0.8 * step, 12, &changes);
        hash_entries(t, changes->added, changes->added_count);
        hash_entries(t, changes->updated, changes->updated_count);
        hash_entries(t, changes->removed, changes->removed_count);
        HASH(t, changes->pending);
    }
    queries asked = draw_queries(t, 9);
    MUST(craton_streamer_surface, streamer, asked.x, asked.z, QUERIES, asked.heights,
         asked.normals);
    HASH(t, asked);
    craton_streamer_release(streamer);
    craton_terrain_release(terrain);
}

static void take_window(trial *t, craton_window *window)
{
    MUST(craton_window_set_lod_limits, window, (const uint32_t[]){3}, 1);
    for (int step = -1; step <= 0; step++) {
        MUST(craton_window_update, window, FAR + 3.1 * step, 5, step, CRATON_LOD_BY_ALTITUDE, NULL);
        hash_bytes(t, craton_window_origin(window), 3 * sizeof(double));
        hash_mesh(t, craton_window_mesh(window));
    }
    queries asked = draw_queries(t, 6);
    MUST(craton_window_surface, window, asked.x, asked.z, QUERIES, asked.heights, asked.normals);
    HASH(t, asked);
    craton_window_release(window);
}

static void windows(trial *t)
{
    craton_terrain *terrain = sample_terrain(t);
    craton_heightmap *ground = sample_heightmap(t, 23, 19);
    craton_window *window;
    DEFAULTS(window, options);
    options.subdivisions[0] = 20;
    options.subdivisions[1] = 14;
    options.edge = CRATON_EDGE_WRAP;
    MUST(craton_window_from_terrain, terrain, &options, &window);
    take_window(t, window);
    MUST(craton_window_from_field, craton_terrain_field(terrain), &options, &window);
    take_window(t, window);
    MUST(craton_window_from_heightmap, ground, &options, &window);
    take_window(t, window);
    craton_heightmap_release(ground);
    craton_terrain_release(terrain);
}

static void grass(trial *t)
{
    craton_terrain *terrain = sample_terrain(t);
    craton_grass *grass;
    DEFAULTS(grass, options);
    options.count = 300;
    options.radius = 4;
    DEFAULTS(scatter, placing);
    placing.lean = 0.5;
    MUST(craton_grass_create, terrain, craton_terrain_field(terrain), &options, &placing, &grass);
    for (int step = 0; step < 3; step++) {
        MUST(craton_grass_update, grass, FAR + 1.3 * step, -0.4 * step);
        hash_buffer(t, craton_grass_instances(grass));
        hash_bytes(t, craton_buffer_data(craton_grass_changed(grass)),
                   craton_grass_changed_count(grass) * sizeof(uint32_t));
    }
    craton_grass_release(grass);
    craton_terrain_release(terrain);
}

static void recipe(trial *t)
{
    craton_terrain *terrain = sample_terrain(t), *again;
    craton_buffer *json;
    craton_mesh *mesh;
    MUST(craton_terrain_to_json, terrain, &json);
    MUST(craton_terrain_from_json, t->context, craton_buffer_data(json), craton_buffer_size(json),
         &again);
    MUST(craton_terrain_to_mesh, again, FAR, 0, 6, 6, 0, &mesh);
    take_buffer(t, json);
    take_mesh(t, mesh);
    craton_terrain_release(again);
    craton_terrain_release(terrain);
}

static void from_heightmap(trial *t)
{
    const craton_edge edges[] = {CRATON_EDGE_CLAMP, CRATON_EDGE_WRAP};
    craton_heightmap *ground = sample_heightmap(t, 13, 11);
    for (size_t i = 0; i < COUNT(edges); i++) {
        craton_terrain *terrain;
        craton_mesh *mesh;
        MUST(craton_terrain_from_heightmap, ground, edges[i], NULL, &terrain);
        MUST(craton_terrain_to_mesh, terrain, 20, 3, 30, 14, 0, &mesh);
        take_mesh(t, mesh);
        craton_terrain_release(terrain);
    }
    craton_heightmap_release(ground);
}

const golden_case terrain_cases[] = {
    {"terrain/from_heightmap", from_heightmap},
    {"terrain/presets", presets},
    {"terrain/shaping", shaping},
    {"terrain/chunks", chunks},
    {"terrain/natural_colors", natural_colors},
    {"terrain/surface_and_rays", surface_and_rays},
    {"terrain/colliders", colliders},
    {"terrain/streamer", streamer},
    {"terrain/windows", windows},
    {"terrain/grass", grass},
    {"terrain/recipe", recipe},
    {NULL, NULL},
};
