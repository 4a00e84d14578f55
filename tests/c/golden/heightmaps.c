/* Finite ground: generating, eroding, resampling, measuring and meshing it. */
#include "golden.h"

static void island(trial *t)
{
    DEFAULTS(heightmap, options);
    options.island = 1;
    options.seed = 5;
    options.erosion = 4;
    options.min = -3;
    options.max = 80;
    craton_field *field = sample_noise(t, 5, 0.02);
    craton_heightmap *ground;
    MUST(craton_heightmap_generate, field, 131, 90, &options, &ground);
    hash_heightmap(t, ground);
    MUST(craton_heightmap_rescale, ground, 0.1, 7);
    take_heightmap(t, ground);
    craton_field_release(field);
}

static void thermal_erosion(trial *t)
{
    craton_heightmap *ground = sample_heightmap(t, 261, 150);
    DEFAULTS(thermal, options);
    options.iterations = 3;
    MUST(craton_heightmap_erode_thermal, ground, &options);
    take_heightmap(t, ground);
}

static void river_erosion(trial *t)
{
    craton_heightmap *ground = sample_heightmap(t, 53, 45);
    DEFAULTS(incision, incision);
    incision.steps = 3;
    MUST(craton_heightmap_incise, ground, &incision);
    hash_heightmap(t, ground);
    MUST(craton_heightmap_erode, ground, 9, 6, NULL);
    take_heightmap(t, ground);
}

static void resampling(trial *t)
{
    craton_heightmap *ground = sample_heightmap(t, 47, 38), *result;
    DEFAULTS(resample, options);
    for (options.interpolation = 0; options.interpolation <= CRATON_INTERPOLATION_NEAREST;
         options.interpolation++) {
        MUST(craton_heightmap_resample, ground, 101, 17, &options, &result);
        take_heightmap(t, result);
        MUST(craton_heightmap_resample, ground, 13, 59, &options, &result);
        take_heightmap(t, result);
    }
    MUST(craton_heightmap_crop, ground, 3, 5, 20, 9, &result);
    take_heightmap(t, result);
    craton_heightmap_release(ground);
}

static void slopes_and_preview(trial *t)
{
    static float angles[29][37], normals[29][37][3];
    craton_heightmap *ground = sample_heightmap(t, 37, 29);
    MUST(craton_heightmap_slope, ground, angles[0]);
    MUST(craton_heightmap_normal_map, ground, normals[0][0]);
    HASH(t, angles);
    HASH(t, normals);
    DEFAULTS(heightmap_preview, options);
    options.max_size = 75;
    options.sea_level = 8;
    uint32_t width, height;
    craton_buffer *pixels;
    MUST(craton_heightmap_preview, ground, &options, &width, &height, &pixels);
    take_buffer(t, pixels);
    craton_heightmap_release(ground);
}

static void meshing(trial *t)
{
    take_mesh(t, sample_ground(t, 131, 70));

    craton_heightmap *ground = sample_heightmap(t, 41, 33);
    craton_field *field = sample_noise(t, 4, 0.02);
    craton_mesh *mesh;
    DEFAULTS(meshing, options);
    options.interpolation = CRATON_INTERPOLATION_BICUBIC;
    options.diagonal = CRATON_DIAGONAL_NORTHWEST;
    options.subdivisions[0] = 50;
    options.subdivisions[1] = 21;
    MUST(craton_heightmap_to_mesh, ground, &options, &mesh);
    take_mesh(t, mesh);
    MUST(craton_field_to_mesh, field, &options, &mesh);
    take_mesh(t, mesh);
    options.max_error = 0.4;
    MUST(craton_heightmap_to_mesh, ground, &options, &mesh);
    take_mesh(t, mesh);
    craton_field_release(field);
    craton_heightmap_release(ground);
}

const golden_case heightmap_cases[] = {
    {"heightmap/island", island},
    {"heightmap/thermal_erosion", thermal_erosion},
    {"heightmap/river_erosion", river_erosion},
    {"heightmap/resampling", resampling},
    {"heightmap/slopes_and_preview", slopes_and_preview},
    {"heightmap/meshing", meshing},
    {NULL, NULL},
};
