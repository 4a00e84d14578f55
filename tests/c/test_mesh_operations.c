#include "check.h"

#include <math.h>

enum { MESHES = 8 };

static const double origin[3] = {0, 0, 0};
static const double cube[3] = {2, 2, 2};
static const double ell[] = {3, 1, 0, 1, 1, 0, 1, 3, 0, 0, 3, 0, 0, 0, 0, 3, 0, 0};

typedef struct things {
    craton_builder *builder;
    craton_mesh *meshes[MESHES];
    craton_field *field;
    craton_deformer *deformer;
} things;

static void release(things *made)
{
    craton_builder_release(made->builder);
    for (int i = 0; i < MESHES; i++)
        craton_mesh_release(made->meshes[i]);
    craton_field_release(made->field);
    craton_deformer_release(made->deformer);
}

static craton_status build(craton_context *context, things *made)
{
    craton_transform mirror;
    craton_transform_init(&mirror);
    mirror.scale[0] = -1;
    TRY(craton_builder_create(context, &made->builder, &last_error));
    TRY(craton_builder_push(made->builder, &mirror, &last_error));
    TRY(craton_builder_box(made->builder, origin, cube, 0.2, NULL, &last_error));
    TRY(craton_builder_polygon(made->builder, ell, 6, true, NULL, &last_error));
    TRY(craton_builder_triangle(made->builder, ell, NULL, &last_error));
    TRY(craton_builder_quad(made->builder, ell + 3, NULL, &last_error));
    TRY(craton_builder_pop(made->builder, &last_error));
    TRY(craton_builder_cylinder(made->builder, cube, NULL, NULL, &last_error));
    TRY(craton_builder_cone(made->builder, cube, NULL, NULL, &last_error));
    TRY(craton_builder_sphere(made->builder, cube, NULL, NULL, &last_error));
    return craton_builder_to_mesh(made->builder, &made->meshes[0], &last_error);
}

static craton_status subdivide_box(craton_context *context)
{
    craton_subdivision_options twice;
    craton_subdivision_options_init(&twice, sizeof twice);
    twice.levels = 2;
    craton_mesh *box = NULL;
    craton_mesh *finer = NULL;
    TRY(craton_shape_box(context, NULL, &box, &last_error));
    craton_status status = craton_mesh_subdivided(box, &twice, &finer, &last_error);
    craton_mesh_release(box);
    craton_mesh_release(finer);
    return status;
}

static craton_status operate(craton_context *context, things *made)
{
    craton_mesh **meshes = made->meshes;
    craton_weld_options over_seams;
    craton_weld_options_init(&over_seams, sizeof over_seams);
    over_seams.keep_seams = false;
    craton_shading_options flat;
    craton_shading_options_init(&flat, sizeof flat);
    flat.crease_angle = 0;
    TRY(subdivide_box(context));
    TRY(craton_mesh_welded(meshes[0], NULL, &meshes[1], &last_error));
    TRY(craton_mesh_welded(meshes[1], &over_seams, &meshes[2], &last_error));
    TRY(craton_mesh_shaded(meshes[2], &flat, &meshes[3], &last_error));
    TRY(craton_mesh_with_tangents(meshes[3], &meshes[4], &last_error));
    TRY(craton_mesh_flipped(meshes[4], &meshes[5], &last_error));
    TRY(craton_mesh_transformed(meshes[5], NULL, &meshes[6], &last_error));
    const craton_mesh *parts[] = {meshes[0], meshes[6]};
    TRY(craton_mesh_merge(context, parts, NULL, 2, &meshes[7], &last_error));
    return craton_builder_mesh(made->builder, meshes[7], NULL, &last_error);
}

static craton_status build_and_operate(craton_context *context)
{
    things made = {0};
    craton_status status = build(context, &made);
    if (status == CRATON_OK)
        status = operate(context, &made);
    release(&made);
    return status;
}

static craton_status deform(craton_context *context, things *made)
{
    const float points[] = {0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1};
    const uint32_t moved = 4;
    for (int i = 0; i < 2; i++)
        TRY(craton_mesh_create(context, points, 6, NULL, 0, &made->meshes[i], &last_error));
    TRY(craton_mesh_refresh_normals(made->meshes[1], NULL, 0, NULL, &last_error));
    TRY(craton_mesh_refresh_normals(made->meshes[1], &moved, 1, NULL, &last_error));
    TRY(craton_field_noise(context, NULL, &made->field, &last_error));
    TRY(craton_deformer_create(made->meshes[0], &made->deformer, &last_error));
    return craton_deformer_displace(made->deformer, made->field, NULL, &last_error);
}

static craton_status deform_and_release(craton_context *context)
{
    things made = {0};
    craton_status status = deform(context, &made);
    release(&made);
    return status;
}

static void test_a_cleared_builder_and_a_warm_deformer_allocate_nothing(craton_context *context)
{
    things made = {0};
    CHECK_OK(deform(context, &made));
    CHECK_OK(craton_builder_create(context, &made.builder, &last_error));
    CHECK_OK(craton_builder_box(made.builder, origin, cube, 0, NULL, &last_error));
    uint64_t before = craton_context_allocation_count(context);
    for (int frame = 0; frame < 100; frame++) {
        craton_builder_clear(made.builder);
        CHECK_OK(craton_builder_box(made.builder, origin, cube, 0, NULL, &last_error));
        CHECK_OK(craton_deformer_displace(made.deformer, made.field, NULL, &last_error));
    }
    CHECK(craton_context_allocation_count(context) == before);
    CHECK(craton_builder_vertex_count(made.builder) == 24);
    release(&made);
}

static void test_merging_places_each_mesh(craton_context *context)
{
    things made = {0};
    CHECK_OK(craton_shape_box(context, NULL, &made.meshes[0], &last_error));
    const craton_mesh *parts[] = {made.meshes[0], made.meshes[0]};
    craton_transform places[] = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                 {{9, 0, 0}, {0, 0, 0, 1}, {-2, 1, 1}}};
    CHECK_OK(craton_mesh_merge(context, parts, places, 2, &made.meshes[1], &last_error));
    double volume = 0;
    float bounds[6];
    CHECK_OK(craton_mesh_volume(made.meshes[1], &volume, &last_error));
    CHECK_OK(craton_mesh_bounds(made.meshes[1], bounds, &last_error));
    CHECK(volume == 3 && bounds[0] == -0.5F && bounds[3] == 10);
    places[1].scale[1] = 0;
    CHECK_FAILS(craton_mesh_merge(context, parts, places, 2, &made.meshes[2], &last_error),
                CRATON_ERROR_ARGUMENT, "mesh 1");
    release(&made);
}

static void test_misuse_is_an_error(craton_context *context)
{
    things made = {0};
    craton_material material;
    craton_material_init(&material, 0xffffff, NAN, 0);
    CHECK_OK(craton_builder_create(context, &made.builder, &last_error));
    CHECK_FAILS(craton_builder_pop(made.builder, &last_error), CRATON_ERROR_ARGUMENT,
                "no transform");
    CHECK_FAILS(craton_builder_box(made.builder, NULL, cube, 0, NULL, &last_error),
                CRATON_ERROR_ARGUMENT, "center");
    CHECK_FAILS(craton_builder_quad(made.builder, NULL, NULL, &last_error), CRATON_ERROR_ARGUMENT,
                "corners");
    CHECK_FAILS(craton_builder_cone(made.builder, origin, &material, NULL, &last_error),
                CRATON_ERROR_ARGUMENT, "gloss");
    CHECK_FAILS(craton_mesh_transformed(NULL, NULL, &made.meshes[0], &last_error),
                CRATON_ERROR_ARGUMENT, "mesh");
    CHECK(craton_builder_triangle_count(made.builder) == 0);
    release(&made);
}

int main(void)
{
    craton_context *context = new_context(2, CRATON_SIMD_AUTO);
    test_a_cleared_builder_and_a_warm_deformer_allocate_nothing(context);
    test_merging_places_each_mesh(context);
    test_misuse_is_an_error(context);
    finish_context(context);
    check_survives_faults(build_and_operate);
    check_survives_faults(deform_and_release);
    return 0;
}
