/* Measuring, reworking and deforming meshes. */
#include "golden.h"

/* Open ground and a closed torus with seams, both askew. */
static craton_mesh *sample_mesh(trial *t)
{
    DEFAULTS(torus, options);
    options.segments = 11;
    options.tube_segments = 7;
    craton_mesh *ground = sample_ground(t, 13, 11), *torus, *both;
    MUST(craton_shape_torus, t->context, &options, &torus);
    craton_transform transforms[2];
    for (size_t i = 0; i < COUNT(transforms); i++)
        transforms[i] = sample_transform(t);
    MUST(craton_mesh_merge, t->context, (const craton_mesh *[]){ground, torus}, transforms, 2,
         &both);
    craton_mesh_release(torus);
    craton_mesh_release(ground);
    return both;
}

static void measures(trial *t)
{
    craton_mesh *mesh = sample_mesh(t);
    float bounds[6];
    double area, volume;
    MUST(craton_mesh_bounds, mesh, bounds);
    MUST(craton_mesh_area, mesh, &area);
    MUST(craton_mesh_volume, mesh, &volume);
    HASH(t, bounds);
    HASH(t, area);
    HASH(t, volume);
    take_mesh(t, mesh);
}

static void operations(trial *t)
{
    craton_mesh *mesh = sample_mesh(t), *result;
    craton_transform mirror = sample_transform(t);
    mirror.scale[1] *= -1;
    MUST(craton_mesh_transformed, mesh, &mirror, &result);
    take_mesh(t, result);
    MUST(craton_mesh_flipped, mesh, &result);
    take_mesh(t, result);
    MUST(craton_mesh_with_tangents, mesh, &result);
    take_mesh(t, result);
    DEFAULTS(shading, shading);
    shading.crease_angle = 0.5;
    MUST(craton_mesh_shaded, mesh, &shading, &result);
    take_mesh(t, result);
    DEFAULTS(weld, weld);
    weld.tolerance = 0.15;
    for (weld.keep_seams = 0; weld.keep_seams <= 1; weld.keep_seams++) {
        MUST(craton_mesh_welded, mesh, &weld, &result);
        take_mesh(t, result);
    }
    craton_mesh_release(mesh);
}

static void subdivision(trial *t)
{
    craton_mesh *mesh = sample_mesh(t), *result;
    DEFAULTS(subdivision, options);
    for (options.smooth = 0; options.smooth <= 1; options.smooth++) {
        options.levels = 1 + options.smooth;
        MUST(craton_mesh_subdivided, mesh, &options, &result);
        take_mesh(t, result);
    }
    craton_mesh_release(mesh);
}

static void deformation(trial *t)
{
    craton_mesh *mesh = sample_mesh(t);
    craton_field *waves = sample_noise(t, 2, 0.3);
    craton_deformer *deformer;
    MUST(craton_deformer_create, mesh, &deformer);
    DEFAULTS(displace, displace);
    for (displace.along = 0; displace.along <= CRATON_DISPLACE_NORMAL; displace.along++) {
        draw(t, displace.offset, 3, 0, 100);
        MUST(craton_deformer_displace, deformer, waves, &displace);
        hash_mesh(t, mesh);
    }
    DEFAULTS(refresh, refresh);
    for (refresh.weighting = 0; refresh.weighting <= CRATON_WEIGHTING_EQUAL; refresh.weighting++) {
        MUST(craton_mesh_refresh_normals, mesh, NULL, 0, &refresh);
        hash_mesh(t, mesh);
    }
    craton_deformer_release(deformer);
    craton_field_release(waves);
    craton_mesh_release(mesh);
}

const golden_case mesh_cases[] = {
    {"mesh/measures", measures},
    {"mesh/operations", operations},
    {"mesh/subdivision", subdivision},
    {"mesh/deformation", deformation},
    {NULL, NULL},
};
