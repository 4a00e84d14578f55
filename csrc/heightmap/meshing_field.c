#include "field/field.h"
#include "heightmap/meshing.h"

/* Reads one sample past each edge, so that meshes of neighbouring ground are lit alike. */
static craton_status sample_field(const craton_field *field, const cr_ground *ground,
                                  float *heights, craton_error *error)
{
    /* A grid starts at a whole step, but an odd number of cells has its vertices at halves. */
    int64_t start[2];
    double shift[2];
    for (int axis = 0; axis < 2; axis++) {
        int64_t whole = (int64_t)ground->first[axis];
        start[axis] = whole - 1;
        shift[axis] = ((double)whole - ground->first[axis]) * ground->step[axis];
    }
    craton_field *shifted = NULL;
    if (shift[0] != 0 || shift[1] != 0)
        CR_TRY(craton_field_translate(field, shift[0], 0, shift[1], &shifted, error));
    cr_grid grid = {heights, ground->columns + 2, ground->rows + 2};
    craton_status status = craton_field_grid(shifted ? shifted : field, grid.width, grid.height,
                                             start, ground->step, heights, error);
    craton_field_release(shifted);
    CR_TRY(status);
    return cr_grid_check_values(grid, "field's height", error);
}

craton_status craton_field_to_mesh(const craton_field *field, const craton_meshing_options *options,
                                   craton_mesh **mesh, craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    CR_REQUIRE(field, error);
    cr_meshing plan;
    CR_TRY(cr_meshing_plan(options, NULL, &plan, error));
    craton_context *context = field->object.context;

    cr_ground *ground = &plan.ground;
    ground->has_apron = true;
    ground->stride = ground->columns + 2;
    float *heights = cr_allocate(context, ground->rows + 2, ground->stride * sizeof(float), error);
    if (!heights)
        return CRATON_ERROR_MEMORY;
    ground->heights = heights + ground->stride + 1;
    craton_status status = sample_field(field, ground, heights, error);
    if (status == CRATON_OK)
        status = cr_meshing_build(context, &plan, mesh, error);
    cr_free(heights);
    return status;
}
