#include "check.h"

#include <math.h>

enum { SIZE = 8, EDGES = 4 };

static const double lod_distances[] = {0, 1};

static craton_status make_terrain(craton_context *context, int32_t resolution,
                                  craton_terrain **terrain)
{
    craton_field *field = NULL;
    TRY(craton_field_noise(context, NULL, &field, &last_error));
    craton_terrain_options options;
    craton_terrain_options_init(&options, sizeof options);
    options.resolution = resolution;
    options.chunk_size = SIZE;
    craton_status status = craton_terrain_create(field, &options, terrain, &last_error);
    craton_field_release(field);
    return status;
}

static craton_streamer_options settings(double radius, craton_bool background)
{
    craton_streamer_options options;
    craton_streamer_options_init(&options, sizeof options);
    options.load_radius = options.unload_radius = radius;
    options.background = background;
    return options;
}

static void check_stitches(const craton_chunk_entry *entries, size_t count)
{
    static const int64_t towards[EDGES][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    for (size_t i = 0; i < count; i++) {
        const craton_chunk_spec *a = &entries[i].spec;
        CHECK(!entries[i].chunk ||
              memcmp(a, craton_chunk_get_spec(entries[i].chunk), sizeof *a) == 0);
        for (size_t j = 0; j < count; j++)
            for (size_t edge = 0; edge < EDGES; edge++) {
                const craton_chunk_spec *b = &entries[j].spec;
                if (b->x == a->x + towards[edge][0] && b->z == a->z + towards[edge][1])
                    CHECK(a->neighbor_lods[edge] == (a->lod > b->lod ? a->lod : b->lod));
            }
    }
}

/* Checks that the reported changes, and only they, account for what is loaded. */
static craton_status step(craton_streamer *streamer, double x, double z, uint32_t budget,
                          uint32_t *pending)
{
    size_t before = 0;
    size_t after = 0;
    const craton_changes *changes = NULL;
    craton_streamer_chunks(streamer, &before);
    craton_status status = craton_streamer_update(streamer, x, z, budget, &changes, &last_error);
    const craton_chunk_entry *entries = craton_streamer_chunks(streamer, &after);
    CHECK(after == (changes ? before + changes->added_count - changes->removed_count : before));
    check_stitches(entries, after);
    *pending = changes ? changes->pending : 1;
    return status;
}

/* Carries on after a failure, and returns it. */
static craton_status short_walk(craton_context *context, craton_bool background)
{
    craton_terrain *terrain = NULL;
    TRY(make_terrain(context, 4, &terrain));
    craton_streamer *streamer = NULL;
    craton_streamer_options options = settings(1, background);
    craton_status status =
        craton_streamer_create(terrain, lod_distances, 2, &options, &streamer, &last_error);
    craton_terrain_release(terrain);
    TRY(status);
    for (int x = 0; x < 3; x++) {
        for (uint32_t pending = 1; pending > 0; craton_streamer_wait(streamer)) {
            craton_status stepped = step(streamer, x * SIZE, 0, 3, &pending);
            status = status == CRATON_OK ? stepped : status;
        }
        size_t count = 0;
        craton_streamer_chunks(streamer, &count);
        CHECK(count == 5);
    }
    craton_streamer_release(streamer);
    return status;
}

static craton_status walk_now(craton_context *context)
{
    return short_walk(context, false);
}

static craton_status walk_in_background(craton_context *context)
{
    return short_walk(context, true);
}

static craton_status plan_a_walk(craton_context *context)
{
    craton_terrain *terrain = NULL;
    TRY(make_terrain(context, 4, &terrain));
    craton_planner *planner = NULL;
    craton_streamer_options options = settings(3, false);
    craton_status status =
        craton_planner_create(terrain, lod_distances, 2, &options, &planner, &last_error);
    craton_terrain_release(terrain);
    TRY(status);
    uint64_t allocations = craton_context_allocation_count(context);
    for (int i = 0; i < 200; i++) {
        const craton_changes *changes = NULL;
        CHECK_OK(craton_planner_update(planner, 3.0 * i, -2.0 * i, 4, &changes, &last_error));
        size_t count = 0;
        const craton_chunk_entry *entries = craton_planner_chunks(planner, &count);
        check_stitches(entries, count);
    }
    CHECK(craton_context_allocation_count(context) == allocations);
    craton_planner_release(planner);
    return CRATON_OK;
}

/* It never waits for the background, and is released while that is busy. */
static void test_restless_walk(craton_context *context, craton_bool background)
{
    craton_terrain *terrain = NULL;
    CHECK_OK(make_terrain(context, 8, &terrain));
    craton_streamer *streamer = NULL;
    craton_streamer_options options = settings(3, background);
    CHECK_OK(craton_streamer_create(terrain, lod_distances, 2, &options, &streamer, &last_error));
    uint32_t pending = 0;
    for (uint32_t i = 0; i < 2000; i++) {
        double x = (i < 1000 ? 0 : -1e9) + 0.7 * i + i * 7 % 11;
        double z = i * 5 % 13;
        if (i % 50 == 0)
            CHECK_OK(craton_terrain_edit(terrain, &x, &z, 1, NULL, &last_error));
        CHECK_OK(step(streamer, x, z, i % 9, &pending));
        double height = 0;
        CHECK_OK(craton_streamer_surface(streamer, &x, &z, 1, &height, NULL, &last_error));
        CHECK(pending > 0 || isfinite(height));
    }
    CHECK_OK(step(streamer, 0, 0, CRATON_NO_BUDGET, &pending));
    craton_terrain_release(terrain);
    craton_streamer_release(streamer);
}

static void test_first_load_on_threads(craton_context *context)
{
    craton_terrain *terrain = NULL;
    CHECK_OK(make_terrain(context, 64, &terrain));
    craton_streamer *streamer = NULL;
    craton_streamer_options options = settings(5, false);
    CHECK_OK(craton_streamer_create(terrain, NULL, 0, &options, &streamer, &last_error));
    uint32_t pending = 1;
    CHECK_OK(step(streamer, 0, 0, CRATON_NO_BUDGET, &pending));
    CHECK(pending == 0);
    craton_streamer_release(streamer);
    craton_terrain_release(terrain);
}

static void run_in_turn(void *user, uint32_t count, craton_task task, void *task_data)
{
    (void)user;
    for (uint32_t i = 0; i < count; i++)
        task(task_data, i);
}

static void test_refusals(void)
{
    craton_context *context = NULL;
    craton_hooks hooks = {.struct_size = sizeof hooks, .parallel_for = run_in_turn};
    CHECK_OK(craton_context_create(NULL, &hooks, &context, &last_error));
    craton_terrain *terrain = NULL;
    CHECK_OK(make_terrain(context, 4, &terrain));
    craton_streamer *streamer = NULL;
    craton_planner *planner = NULL;
    const craton_changes *changes = NULL;
    craton_streamer_options options = settings(1, true);
    CHECK_FAILS(craton_streamer_create(terrain, NULL, 0, &options, &streamer, &last_error),
                CRATON_ERROR_ARGUMENT, "parallel_for");
    CHECK_FAILS(craton_planner_create(terrain, NULL, 0, &options, &planner, &last_error),
                CRATON_ERROR_ARGUMENT, "background");
    CHECK_FAILS(craton_streamer_create(terrain, NULL, 1, NULL, &streamer, &last_error),
                CRATON_ERROR_ARGUMENT, "lod_distances must not be NULL");
    CHECK_FAILS(craton_streamer_update(NULL, 0, 0, 1, &changes, &last_error), CRATON_ERROR_ARGUMENT,
                "streamer must not be NULL");
    craton_terrain_release(terrain);
    finish_context(context);
}

int main(void)
{
    check_survives_faults(walk_now);
    check_survives_faults(walk_in_background);
    check_survives_faults(plan_a_walk);
    craton_context *context = new_context(4, CRATON_SIMD_AUTO);
    test_restless_walk(context, false);
    test_restless_walk(context, true);
    test_first_load_on_threads(context);
    finish_context(context);
    test_refusals();
    return 0;
}
