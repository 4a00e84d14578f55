/* The terrain and the streamer that cases share. */
#include "threads.h"

craton_terrain *sample_terrain(trial *t)
{
    DEFAULTS(terrain, options);
    options.resolution = 8;
    options.chunk_size = 8;
    options.skirt = 1;
    craton_field *field = sample_noise(t, 6, 0.1);
    craton_terrain *terrain;
    const double middle = 2;
    MUST(craton_terrain_create, field, &options, &terrain);
    MUST(craton_terrain_add_layer, terrain, field, NULL);
    MUST(craton_terrain_edit, terrain, &middle, &middle, 1, NULL);
    craton_field_release(field);
    return terrain;
}

craton_streamer *sample_streamer(craton_terrain *terrain, craton_bool background)
{
    DEFAULTS(streamer, options);
    options.load_radius = options.unload_radius = 2.5;
    options.lod_hysteresis = 0;
    options.background = background;
    craton_streamer *streamer;
    MUST(craton_streamer_create, terrain, (const double[]){1}, 1, &options, &streamer);
    return streamer;
}

uint64_t settle(craton_streamer *streamer, double x)
{
    const craton_changes *changes;
    do {
        craton_streamer_wait(streamer);
        MUST(craton_streamer_update, streamer, x, 0, 5, &changes);
    } while (changes->pending > 0);

    size_t count;
    const craton_chunk_entry *entries = craton_streamer_chunks(streamer, &count);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        trial one = {0};
        HASH(&one, entries[i].spec);
        hash_mesh(&one, craton_chunk_mesh(entries[i].chunk));
        sum += one.hash;
    }
    return sum;
}

static void query(trial *t, const craton_terrain *terrain)
{
    enum { POINTS = 30 };
    double x[POINTS], z[POINTS], heights[POINTS], origins[3 * POINTS], directions[3 * POINTS];
    craton_hit hits[POINTS];
    draw(t, x, POINTS, 0, 20);
    draw(t, z, POINTS, 0, 20);
    draw_rays(t, origins, directions, POINTS, 0, 5);
    DEFAULTS(terrain_raycast, options);
    options.max_distance = 20;
    MUST(craton_terrain_surface, terrain, x, z, POINTS, 0, heights, NULL);
    MUST(craton_terrain_raycast, terrain, origins, directions, POINTS, &options, hits);
    HASH(t, heights);
    HASH(t, hits);
}

void read_terrain(trial *t, craton_terrain *terrain)
{
    for (uint32_t i = 0; i < 8; i++) {
        const craton_chunk_spec spec = {.x = i % 2, .lod = i / 4, .neighbor_lods = {i % 3, 0, 2}};
        craton_chunk *chunk;
        craton_scatter *points;
        MUST(craton_terrain_chunk, terrain, &spec, &chunk);
        MUST(craton_terrain_scatter_chunk, terrain, chunk, 1.5, NULL, NULL, &points);
        hash_mesh(t, craton_chunk_mesh(chunk));
        take_scatter(t, points);
        craton_chunk_release(chunk);
    }
    query(t, terrain);

    craton_mesh *mesh;
    craton_buffer *bytes;
    craton_heightfield shape;
    MUST(craton_terrain_to_mesh, terrain, 0, 0, 20, 20, 0, &mesh);
    take_mesh(t, mesh);
    MUST(craton_terrain_collision_mesh, terrain, 0, 0, NULL, &mesh);
    take_mesh(t, mesh);
    MUST(craton_terrain_heightfield, terrain, 0, 0, NULL, NULL, &shape, &bytes);
    take_buffer(t, bytes);
    MUST(craton_terrain_to_json, terrain, &bytes);
    take_buffer(t, bytes);
}
