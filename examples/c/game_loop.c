/* A game loop that streams a terrain's chunks round a moving player. A planner says which chunks
 * each frame needs, and the game builds them with its own job system and allocator. In place of
 * drawing, it hashes all that a renderer would be given. */
#include "hash.h"
#include "heap.h"
#include "jobs.h"

#include <craton/craton.h>
#include <inttypes.h>
#include <stdio.h>

enum {
    FRAMES = 120,
    MEMORY_BUDGET = 64 << 20,
    CHUNKS_PER_FRAME = 4, /* Neighbours that need restitching come on top. */
    UNLOAD_RADIUS = 5,
    MAX_CHUNKS = (2 * UNLOAD_RADIUS + 1) * (2 * UNLOAD_RADIUS + 1)
};

typedef struct chunk_build {
    const craton_chunk_spec *spec;
    craton_chunk *chunk;
    craton_error error;
} chunk_build;

typedef struct game {
    heap heap;
    job_system jobs;
    craton_terrain *terrain;
    craton_planner *planner;
    chunk_build builds[MAX_CHUNKS];
    uint64_t hash;
    uint32_t added, updated, removed;
} game;

static void *allocate(void *user, size_t size, size_t alignment)
{
    return heap_allocate(&((game *)user)->heap, size, alignment);
}

static void deallocate(void *user, void *memory, size_t size)
{
    heap_free(&((game *)user)->heap, memory, size);
}

static void parallel_for(void *user, uint32_t count, craton_task task, void *task_data)
{
    jobs_run(&((game *)user)->jobs, count, task, task_data);
}

static bool load_level(game *game, const char *recipe, craton_error *error)
{
    const craton_hooks hooks = {
        .struct_size = sizeof hooks,
        .user = game,
        .allocate = allocate,
        .deallocate = deallocate,
        .parallel_for = parallel_for,
    };
    const double lod_distances[] = {1.5, 3};
    craton_streamer_options options;
    craton_streamer_options_init(&options, sizeof options);
    options.load_radius = UNLOAD_RADIUS - 1;
    options.unload_radius = UNLOAD_RADIUS;

    craton_context *context = NULL;
    bool failed =
        craton_context_create(NULL, &hooks, &context, error) ||
        craton_terrain_load(context, recipe, &game->terrain, error) ||
        craton_planner_create(game->terrain, lod_distances, 2, &options, &game->planner, error);
    craton_context_release(context); /* The terrain keeps it alive. */
    return !failed;
}

/* A renderer would copy the buffers to the GPU, and place them at the chunk's origin. */
static void show_chunk(game *game, const craton_chunk *chunk)
{
    const craton_mesh *mesh = craton_chunk_mesh(chunk);
    const craton_buffer *buffers[] = {
        craton_mesh_attribute(mesh, CRATON_ATTRIBUTE_POSITION),
        craton_mesh_attribute(mesh, CRATON_ATTRIBUTE_NORMAL),
        craton_mesh_indices(mesh),
    };
    hash_add(&game->hash, craton_chunk_origin(chunk), 3 * sizeof(double));
    for (int i = 0; i < 3; i++)
        hash_add(&game->hash, craton_buffer_data(buffers[i]), craton_buffer_size(buffers[i]));
}

static void hide_chunk(game *game, const craton_chunk_spec *spec)
{
    const int64_t key[] = {spec->x, spec->z};
    hash_add(&game->hash, key, sizeof key);
}

/* A job. Any number of threads may build from one terrain. On failure the chunk is NULL. */
static void build_chunk(void *data, uint32_t index)
{
    game *game = data;
    chunk_build *build = &game->builds[index];
    craton_terrain_chunk(game->terrain, build->spec, &build->chunk, &build->error);
}

/* Applied within one frame, the changes never open a crack. */
static bool apply_changes(game *game, const craton_changes *changes, craton_error *error)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < changes->removed_count; i++, game->removed++)
        hide_chunk(game, &changes->removed[i].spec);
    for (uint32_t i = 0; i < changes->updated_count; i++, game->updated++)
        game->builds[count++].spec = &changes->updated[i].spec;
    for (uint32_t i = 0; i < changes->added_count; i++, game->added++)
        game->builds[count++].spec = &changes->added[i].spec;

    jobs_run(&game->jobs, count, build_chunk, game);

    bool all_built = true;
    for (const chunk_build *build = game->builds; build < game->builds + count; build++) {
        if (build->chunk) {
            show_chunk(game, build->chunk);
            craton_chunk_release(build->chunk);
        } else {
            *error = build->error;
            all_built = false;
        }
    }
    return all_built;
}

static bool play_frame(game *game, int frame, craton_error *error)
{
    double x = 4.0 * frame, y, z = -2.5 * frame;
    if (craton_terrain_surface(game->terrain, &x, &z, 1, 0, &y, NULL, error))
        return false;
    hash_add(&game->hash, &y, sizeof y); /* The player stands on the triangles that are drawn. */

    const craton_changes *changes;
    if (craton_planner_update(game->planner, x, z, CHUNKS_PER_FRAME, &changes, error))
        return false;
    return apply_changes(game, changes, error);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: game_loop TERRAIN_RECIPE\n", stderr);
        return 2;
    }
    game game = {.heap.budget = MEMORY_BUDGET, .hash = EMPTY_HASH};
    jobs_start(&game.jobs);

    craton_error error;
    bool ok = load_level(&game, argv[1], &error);
    for (int frame = 0; ok && frame < FRAMES; frame++)
        ok = play_frame(&game, frame, &error);

    size_t in_play = game.heap.used;
    craton_planner_release(game.planner);
    craton_terrain_release(game.terrain);
    jobs_stop(&game.jobs);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%016" PRIx64 "\n", game.hash);
    printf("chunks: %" PRIu32 " added, %" PRIu32 " updated, %" PRIu32 " removed\n", game.added,
           game.updated, game.removed);
    printf("jobs: %" PRIu64 "\n", game.jobs.jobs_done);
    printf("bytes: %zu in play, %zu at exit\n", in_play, (size_t)game.heap.used);
    return 0;
}
