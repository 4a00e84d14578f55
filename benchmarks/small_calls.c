/* Prints the best seconds of a 65² grid, one point, one height and one chunk of a terrain, whose
 * recipe is its argument. bench_calls.py builds and runs it. */
#include <craton/craton.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { SIDE = 65, ROUNDS = 200, REPEATS = 50 };

typedef craton_status (*work)(craton_terrain *terrain, craton_error *error);

static const double x = 10.3;
static const double z = 7.9;

static craton_status read_grid(craton_terrain *terrain, craton_error *error)
{
    static float values[SIDE * SIDE];
    return craton_field_grid(craton_terrain_field(terrain), SIDE, SIDE, NULL, NULL, values, error);
}

static craton_status read_point(craton_terrain *terrain, craton_error *error)
{
    float value = 0;
    return craton_field_points(craton_terrain_field(terrain), &x, &z, 1, &value, error);
}

static craton_status read_height(craton_terrain *terrain, craton_error *error)
{
    double height = 0;
    return craton_terrain_surface(terrain, &x, &z, 1, 0, &height, NULL, error);
}

static craton_status build_chunk(craton_terrain *terrain, craton_error *error)
{
    craton_chunk *chunk = NULL;
    craton_status status =
        craton_terrain_chunk(terrain, &(craton_chunk_spec){.x = 3}, &chunk, error);
    craton_chunk_release(chunk);
    return status;
}

static double now(void)
{
    struct timespec time = {0};
    (void)timespec_get(&time, TIME_UTC);
    return (double)(time.tv_sec % 1000000) + (double)time.tv_nsec * 1e-9;
}

static craton_status print_best(work call, craton_terrain *terrain, craton_error *error)
{
    double best = 1;
    for (int round = 0; round < ROUNDS; round++) {
        double start = now();
        for (int i = 0; i < REPEATS; i++)
            if (call(terrain, error) != CRATON_OK)
                return error->status;
        double each = (now() - start) / REPEATS;
        best = each < best ? each : best;
    }
    printf("%g\n", best);
    return CRATON_OK;
}

int main(int count, char **arguments)
{
    const char *recipe = count > 1 ? arguments[1] : "";
    craton_context_options options;
    craton_context_options_init(&options, sizeof options);
    options.threads = 1;

    craton_context *context = NULL;
    craton_terrain *terrain = NULL;
    craton_error error;
    int failed =
        craton_context_create(&options, NULL, &context, &error) ||
        craton_terrain_from_json(context, recipe, strlen(recipe), &terrain, &error) ||
        print_best(read_grid, terrain, &error) || print_best(read_point, terrain, &error) ||
        print_best(read_height, terrain, &error) || print_best(build_chunk, terrain, &error);
    if (failed)
        (void)fprintf(stderr, "%s\n", error.message);
    craton_terrain_release(terrain);
    craton_context_release(context);
    return failed;
}
