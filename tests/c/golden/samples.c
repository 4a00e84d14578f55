#include "golden.h"

void draw(trial *t, double *values, size_t count, double middle, double reach)
{
    MUST(craton_random_range, &t->random, middle - reach, middle + reach, values, count);
}

void draw_rays(trial *t, double *origins, double *directions, size_t count, double x, double height)
{
    draw(t, origins, 3 * count, 0, 4);
    draw(t, directions, 3 * count, 0, 1);
    for (size_t i = 0; i < count; i++) {
        origins[3 * i] += x;
        origins[3 * i + 1] += height;
        directions[3 * i + 1] -= 0.8;
    }
}

craton_field *sample_noise(trial *t, uint64_t seed, double frequency)
{
    DEFAULTS(noise, options);
    options.seed = seed;
    options.frequency = frequency;
    options.fractal = CRATON_FRACTAL_FBM;
    options.octaves = 3;
    craton_field *field;
    MUST(craton_field_noise, t->context, &options, &field);
    return field;
}

craton_heightmap *sample_heightmap(trial *t, uint32_t width, uint32_t height)
{
    DEFAULTS(heightmap, options);
    options.max = 30;
    options.step[0] = options.step[1] = 1;
    options.spacing[0] = options.spacing[1] = 2;
    craton_field *field = sample_noise(t, 3, 0.02);
    craton_heightmap *heightmap;
    MUST(craton_heightmap_generate, field, width, height, &options, &heightmap);
    craton_field_release(field);
    return heightmap;
}

craton_mesh *sample_ground(trial *t, uint32_t width, uint32_t height)
{
    craton_heightmap *heightmap = sample_heightmap(t, width, height);
    craton_mesh *mesh;
    MUST(craton_heightmap_to_mesh, heightmap, NULL, &mesh);
    MUST(craton_mesh_color_ground, mesh, NULL);
    craton_heightmap_release(heightmap);
    return mesh;
}

craton_transform sample_transform(trial *t)
{
    craton_transform transform;
    double angles[3];
    draw(t, transform.position, 3, 0, 10);
    draw(t, transform.scale, 3, 1, 0.5);
    draw(t, angles, 3, 0, 3);
    craton_transform_set_angles(&transform, angles[0], angles[1], angles[2]);
    return transform;
}
