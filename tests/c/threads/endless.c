/* Threads that stream one endless world, and so race to make and to drop what its cache holds. */
#include "threads.h"

static craton_endless_world *small_cached_world(trial *t)
{
    DEFAULTS(endless, options);
    options.cache_size = 1;
    craton_endless_world *world;
    MUST(craton_endless_world_create, t->context, &options, &world);
    return world;
}

static void hash_far_chunk(trial *t, const craton_endless_world *world)
{
    const craton_chunk_spec spec = {.x = 9, .z = 9, .lod = CRATON_MAX_ENDLESS_CHUNK_LOD};
    craton_chunk *chunk;
    MUST(craton_endless_world_chunk, world, &spec, NULL, &chunk);
    hash_mesh(t, craton_chunk_mesh(chunk));
    craton_chunk_release(chunk);
}

/* Each streamer is freed while its thread is building. */
static void stream_and_build(trial *t, void *world, int number)
{
    DEFAULTS(endless_streamer, options);
    options.background = 1;
    options.view_distance = 1;
    craton_streamer *streamer;
    const craton_changes *changes;
    MUST(craton_endless_world_streamer, world, &options, &streamer);
    MUST(craton_streamer_update, streamer, 0, 0, (uint32_t)number % 2, &changes);
    hash_far_chunk(t, world);
    craton_streamer_release(streamer);
}

void stream_endless_world(trial *t)
{
    craton_endless_world *world = small_cached_world(t);
    uint64_t hashes[THREADS];
    run_together(t->context, stream_and_build, world, hashes);
    trial alone = {0};
    hash_far_chunk(&alone, world);
    for (int i = 0; i < THREADS; i++)
        require(hashes[i] == alone.hash, "every thread gets the same chunk");
    HASH(t, hashes);
    craton_endless_world_release(world);
}
