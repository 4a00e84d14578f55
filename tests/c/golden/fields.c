/* Noises, and every operation on fields. No size is a multiple of a vector's width. */
#include "golden.h"

/* Reads it in every way, near the origin and far out, and releases it. */
static void take_readings(trial *t, craton_field *field)
{
    static const int64_t starts[][3] = {{-9, -2, -3}, {40000000000, -7000000000, -90000000001}};
    const double step[] = {7.3, 11, 13.7};
    for (size_t i = 0; i < COUNT(starts); i++) {
        float grid[5][19], volume[2][3][11], points[2][21];
        double at[3][21];
        draw(t, at[0], 3 * 21, (double)starts[i][0], 500);
        MUST(craton_field_grid, field, 19, 5, starts[i], step, grid[0]);
        MUST(craton_field_grid3, field, 11, 3, 2, starts[i], step, volume[0][0]);
        MUST(craton_field_points, field, at[0], at[2], 21, points[0]);
        MUST(craton_field_points3, field, at[0], at[1], at[2], 21, points[1]);
        HASH(t, grid);
        HASH(t, volume);
        HASH(t, points);
    }
    craton_field_release(field);
}

static void take_noise(trial *t, const craton_noise_options *options)
{
    craton_field *field;
    MUST(craton_field_noise, t->context, options, &field);
    take_readings(t, field);
}

static void noise_of(trial *t, craton_noise_type type)
{
    DEFAULTS(noise, options);
    options.type = type;
    options.seed = UINT64_C(0xfedcba9876543210);
    options.octaves = 3;
    for (options.fractal = 0; options.fractal <= CRATON_FRACTAL_PINGPONG; options.fractal++)
        take_noise(t, &options);
    options.fractal = CRATON_FRACTAL_FBM;
    options.weighted_strength = 0.6;
    options.frequency = 0.37;
    take_noise(t, &options);
    if (type >= CRATON_NOISE_PERLIN) {
        options.period = 300;
        take_noise(t, &options);
    }
}

#define NOISE_CASE(name, TYPE)                                                                     \
    static void name(trial *t)                                                                     \
    {                                                                                              \
        noise_of(t, CRATON_NOISE_##TYPE);                                                          \
    }

NOISE_CASE(simplex, SIMPLEX)
NOISE_CASE(supersimplex, SUPERSIMPLEX)
NOISE_CASE(perlin, PERLIN)
NOISE_CASE(value, VALUE)
NOISE_CASE(value_cubic, VALUE_CUBIC)
NOISE_CASE(cellular, CELLULAR)

static void cell_measures(trial *t)
{
    DEFAULTS(noise, options);
    options.type = CRATON_NOISE_CELLULAR;
    options.fractal = CRATON_FRACTAL_NONE;
    options.jitter = 0.8;
    for (options.distance = 0; options.distance <= CRATON_DISTANCE_HYBRID; options.distance++) {
        for (options.result = 0; options.result <= CRATON_CELL_DISTANCE2_DIV; options.result++)
            take_noise(t, &options);
    }
}

/* Several tiles, so that threads share it. */
static void large_grid(trial *t)
{
    static float values[150][261];
    craton_field *field = sample_noise(t, 7, 0.01);
    MUST(craton_field_grid, field, 261, 150, NULL, NULL, values[0]);
    HASH(t, values);
    craton_field_release(field);
}

static void apply_each_operation(trial *t, const craton_field *const *inputs)
{
    for (craton_operation operation = 0; operation <= CRATON_OPERATION_REMAP; operation++) {
        size_t count = operation == CRATON_OPERATION_REMAP    ? 5
                       : operation >= CRATON_OPERATION_CLAMP  ? 3
                       : operation >= CRATON_OPERATION_NEGATE ? 1
                                                              : 2;
        craton_field *field;
        MUST(craton_field_apply, operation, inputs, count, &field);
        take_field(t, field, 1);
    }
}

static void operations(trial *t)
{
    const craton_field *inputs[5];
    for (size_t i = 0; i < COUNT(inputs); i++)
        inputs[i] = sample_noise(t, i, 0.1);
    apply_each_operation(t, inputs);
    for (size_t i = 0; i < COUNT(inputs); i++)
        craton_field_release(inputs[i]);
}

/* Whole coordinates give ties, divisions by 0, and zeros of both signs. */
static void operations_at_the_edges(trial *t)
{
    craton_field *x, *z, *minus_z;
    MUST(craton_field_coordinate, t->context, CRATON_AXIS_X, &x);
    MUST(craton_field_coordinate, t->context, CRATON_AXIS_Z, &z);
    MUST(craton_field_apply, CRATON_OPERATION_NEGATE, (const craton_field *[]){z}, 1, &minus_z);
    apply_each_operation(t, (const craton_field *[]){x, minus_z, z, minus_z, x});
    apply_each_operation(t, (const craton_field *[]){minus_z, z, x, x, z});
    craton_field_release(minus_z);
    craton_field_release(z);
    craton_field_release(x);
}

static void space(trial *t)
{
    craton_field *noise = sample_noise(t, 1, 0.02), *field;
    MUST(craton_field_translate, noise, 1e7, -3.5, 0.1, &field);
    take_readings(t, field);
    MUST(craton_field_scale, noise, 3, -0.7, 1.1, &field);
    take_readings(t, field);
    for (craton_axis axis = 0; axis <= CRATON_AXIS_Z; axis++) {
        MUST(craton_field_rotate, noise, 0.7, axis, &field);
        take_readings(t, field);
    }
    MUST(craton_field_warp, noise, 25, NULL, &field);
    take_readings(t, field);
    MUST(craton_field_at, noise, NULL, noise, noise, &field);
    take_readings(t, field);
    craton_field_release(noise);
}

static void curves_and_distances(trial *t)
{
    const double points[] = {-0.8, 0, -0.1, 2, 0.2, 2.5, 0.3, -4, 0.7, 9, 0.9, 9.5};
    craton_field *noise = sample_noise(t, 1, 0.02), *field;
    for (craton_bool smooth = 0; smooth <= 1; smooth++) {
        MUST(craton_field_curve, noise, points, COUNT(points) / 2, smooth, &field);
        take_readings(t, field);
    }
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        MUST(craton_field_distance, t->context, points, COUNT(points) / dimensions, dimensions,
             &field);
        take_readings(t, field);
    }
    craton_field_release(noise);
}

static void sampled_grids(trial *t)
{
    craton_heightmap *ground = sample_heightmap(t, 13, 9);
    const float *heights = craton_buffer_data(craton_heightmap_heights(ground));
    DEFAULTS(samples, options);
    options.spacing[0] = 9.1;
    options.spacing[1] = 6;
    options.origin[0] = options.origin[1] = -40;
    for (int i = 0; i < 6; i++) {
        craton_field *field;
        options.interpolation = i / 2;
        options.edge = i % 2;
        MUST(craton_field_samples, t->context, heights, 13, 9, &options, &field);
        take_readings(t, field);
    }
    craton_heightmap_release(ground);
}

const golden_case field_cases[] = {
    {"field/simplex", simplex},
    {"field/supersimplex", supersimplex},
    {"field/perlin", perlin},
    {"field/value", value},
    {"field/value_cubic", value_cubic},
    {"field/cellular", cellular},
    {"field/cell_measures", cell_measures},
    {"field/large_grid", large_grid},
    {"field/operations", operations},
    {"field/operations_at_the_edges", operations_at_the_edges},
    {"field/space", space},
    {"field/curves_and_distances", curves_and_distances},
    {"field/sampled_grids", sampled_grids},
    {NULL, NULL},
};
