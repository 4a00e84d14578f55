/* An endless world's streamer: refused allocations, and freeing it while it works. */
#include "../check.h"

#include "core/platform.h"

static craton_status create_world(craton_context *context, craton_endless_world **world)
{
    craton_endless_options options;
    craton_endless_options_init(&options, sizeof options);
    const craton_style *style = lasting_style();
    options.style = (craton_styles){&style, 1};
    return craton_endless_world_create(context, &options, world, &last_error);
}

static craton_status create_streamer(const craton_endless_world *world, craton_bool background,
                                     craton_streamer **streamer)
{
    craton_endless_streamer_options options;
    craton_endless_streamer_options_init(&options, sizeof options);
    options.view_distance = 1000;
    options.background = background;
    return craton_endless_world_streamer(world, &options, streamer, &last_error);
}

/* A chunk, the same with other edges, and what is made from those. */
static craton_status restitch(const craton_endless_world *world, craton_chunk *chunks[2],
                              craton_buffer *buffers[2])
{
    craton_chunk_spec spec = {.lod = 5};
    TRY(craton_endless_world_chunk(world, &spec, NULL, &chunks[0], &last_error));
    spec.neighbor_lods[CRATON_EAST] = spec.corner_lods[0] = 6;
    TRY(craton_endless_world_chunk(world, &spec, chunks[0], &chunks[1], &last_error));
    CHECK(craton_chunk_scene(chunks[0]) == craton_chunk_scene(chunks[1]));
    TRY(craton_chunk_morph_heights(chunks[1], chunks[0], &buffers[0], &last_error));
    craton_heightfield field;
    return craton_chunk_heightfield(chunks[1], NULL, &field, &buffers[1], &last_error);
}

static craton_status build_far_chunks(craton_context *context)
{
    craton_endless_world *world = NULL;
    craton_chunk *chunks[2] = {0};
    craton_buffer *buffers[2] = {0};
    TRY(create_world(context, &world));
    craton_status status = restitch(world, chunks, buffers);
    craton_endless_world_release(world);
    for (size_t i = 0; i < 2; i++) {
        craton_chunk_release(chunks[i]);
        craton_buffer_release(buffers[i]);
    }
    return status;
}

static void limit_memory(craton_context *context, uint64_t bytes)
{
    craton_context_options options;
    craton_context_options_init(&options, sizeof options);
    craton_context_get_options(context, &options);
    options.memory_limit = (double)bytes;
    CHECK_OK(craton_context_configure(context, &options, &last_error));
}

static craton_status load_one(craton_streamer *streamer, craton_bool background)
{
    const craton_changes *changes;
    TRY(craton_streamer_update(streamer, 0, 0, 1, &changes, &last_error));
    craton_streamer_wait(streamer);
    return background ? craton_streamer_update(streamer, 0, 0, 0, &changes, &last_error)
                      : CRATON_OK;
}

/* With a warm cache, the chunk's own allocations are the ones that fail. */
static void test_a_failed_update_loses_nothing(const craton_endless_world *world,
                                               craton_context *context, craton_bool background)
{
    craton_streamer *streamer;
    CHECK_OK(create_streamer(world, background, &streamer));
    size_t count = 0;
    int failures = 0;
    for (uint64_t room = 1; count == 0; room *= 2) {
        limit_memory(context, craton_context_memory_used(context) + room);
        craton_status status = load_one(streamer, background);
        (void)craton_streamer_chunks(streamer, &count);
        CHECK(status == (count == 0 ? CRATON_ERROR_MEMORY : CRATON_OK));
        failures += count == 0;
    }
    CHECK(count == 1 && failures > 10);
    limit_memory(context, 0);
    craton_streamer_release(streamer);
}

static void test_freeing_in_mid_stream(const craton_endless_world *world)
{
    for (int i = 0; i < 4; i++) {
        craton_streamer *streamer;
        const craton_changes *changes;
        CHECK_OK(create_streamer(world, 1, &streamer));
        CHECK_OK(craton_streamer_update(streamer, 1e9, 0, CRATON_NO_BUDGET, &changes, &last_error));
        for (double end = cr_seconds() + 0.005 * i; cr_seconds() < end;)
            continue;
        craton_streamer_release(streamer);
    }
}

int main(void)
{
    check_survives_some_faults(build_far_chunks, 8);

    craton_context *context = new_context(2, CRATON_SIMD_AUTO);
    craton_endless_world *world;
    craton_streamer *streamer;
    CHECK_OK(create_world(context, &world));
    CHECK_OK(create_streamer(world, 0, &streamer));
    CHECK_OK(load_one(streamer, 0));
    test_a_failed_update_loses_nothing(world, context, 0);
    test_a_failed_update_loses_nothing(world, context, 1);
    test_freeing_in_mid_stream(world);

    craton_endless_world_release(world); /* The streamer keeps it. */
    CHECK_OK(load_one(streamer, 0));
    craton_streamer_release(streamer);
    finish_context(context);
    return 0;
}
