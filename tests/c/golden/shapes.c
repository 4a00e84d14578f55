/* Ready-made meshes, and the builder. */
#include "golden.h"

#define TAKE_SHAPE(t, name, ...)                                                                   \
    do {                                                                                           \
        craton_mesh *shape;                                                                        \
        MUST(craton_shape_##name, (t)->context, __VA_ARGS__, &shape);                              \
        take_mesh(t, shape);                                                                       \
    } while (0)

static void solids(trial *t)
{
    TAKE_SHAPE(t, box, NULL);
    TAKE_SHAPE(t, plane, NULL);
    TAKE_SHAPE(t, grid, NULL);
    TAKE_SHAPE(t, disc, NULL);
    TAKE_SHAPE(t, sphere, NULL);
    TAKE_SHAPE(t, icosphere, NULL);
    TAKE_SHAPE(t, cylinder, NULL);
    TAKE_SHAPE(t, cone, NULL);
    TAKE_SHAPE(t, capsule, NULL);
    TAKE_SHAPE(t, torus, NULL);
}

static void cut_solids(trial *t)
{
    DEFAULTS(sphere, sphere);
    draw(t, sphere.radius, 3, 2, 1);
    sphere.segments = 11;
    sphere.arc = 0.7;
    sphere.slice = 0.6;
    TAKE_SHAPE(t, sphere, &sphere);
    DEFAULTS(cylinder, cylinder);
    cylinder.top_radius = 0.13;
    cylinder.arc = 0.35;
    TAKE_SHAPE(t, cylinder, &cylinder);
}

static void sweeps(trial *t)
{
    double path[3 * 7], radii[7];
    draw(t, path, COUNT(path), 0, 9);
    draw(t, radii, COUNT(radii), 0.5, 0.3);
    DEFAULTS(tube, tube);
    for (tube.closed = 0; tube.closed <= 1; tube.closed++)
        TAKE_SHAPE(t, tube, path, radii, COUNT(radii), &tube);
    TAKE_SHAPE(t, ribbon, NULL, 0, 0, NULL);
    TAKE_SHAPE(t, lathe, NULL, 0, NULL);

    const double corners[] = {0, 0, 9, 0.3, 8, 7, 4.1, 3, 0.2, 8, 1, 1, 2.5, 1.1, 1.3, 2.7};
    TAKE_SHAPE(t, extruded_polygon, corners, (const uint32_t[]){5, 3}, 2, NULL);
}

static void builder(trial *t)
{
    const double corners[] = {0, 0, 0, 4, 0, 1, 4, 3, 1, 2, 1, 0.5, 0, 3, 0};
    const double center[] = {0.1, 2, -3}, size[] = {1, 2.3, 0.7};
    craton_material material;
    craton_material_init(&material, 0xc08040, 0.3F, 1.5F);
    craton_builder *parts;
    MUST(craton_builder_create, t->context, &parts);
    for (int depth = 0; depth < 2; depth++) {
        craton_transform transform = sample_transform(t);
        transform.scale[0] *= -1;
        MUST(craton_builder_push, parts, &transform);
        MUST(craton_builder_box, parts, center, size, 0.4, &material);
        MUST(craton_builder_polygon, parts, corners, 5, 0, &material);
        MUST(craton_builder_triangle, parts, corners, NULL);
        MUST(craton_builder_quad, parts, corners, &material);
        MUST(craton_builder_cylinder, parts, center, &material, NULL);
        MUST(craton_builder_cone, parts, center, &material, NULL);
        MUST(craton_builder_sphere, parts, center, &material, NULL);
    }
    craton_mesh *mesh;
    MUST(craton_builder_to_mesh, parts, &mesh);
    take_mesh(t, mesh);
    craton_builder_release(parts);
}

static void moved_ribbon(trial *t)
{
    float paths[3 * 3 * 5];
    double drawn[COUNT(paths)];
    craton_mesh *mesh = NULL;
    for (int frame = 0; frame < 2; frame++) {
        draw(t, drawn, COUNT(drawn), 0, 9);
        for (size_t i = 0; i < COUNT(paths); i++)
            paths[i] = (float)drawn[i];
        if (mesh)
            MUST(craton_shape_ribbon_update, mesh, paths, 3, 5, NULL);
        else
            MUST(craton_shape_ribbon, t->context, paths, 3, 5, NULL, &mesh);
        hash_mesh(t, mesh);
    }
    craton_mesh_release(mesh);
}

static craton_bool saddle(void *user, const double *x, uint32_t columns, const double *z,
                          uint32_t rows, float *heights)
{
    (void)user;
    for (uint32_t i = 0; i < rows * columns; i++)
        heights[i] = (float)(0.3 * x[i % columns] * z[i / columns]);
    return true;
}

static void height_function(trial *t)
{
    DEFAULTS(meshing, options);
    options.width = 7.3;
    options.depth = 4.1;
    options.subdivisions[0] = 13;
    options.subdivisions[1] = 9;
    craton_mesh *mesh;
    MUST(craton_function_to_mesh, t->context, saddle, NULL, &options, &mesh);
    take_mesh(t, mesh);
}

const golden_case shape_cases[] = {
    {"shapes/moved_ribbon", moved_ribbon},
    {"shapes/height_function", height_function},
    {"shapes/solids", solids},
    {"shapes/cut_solids", cut_solids},
    {"shapes/sweeps", sweeps},
    {"shapes/builder", builder},
    {NULL, NULL},
};
