#include "water/mesh_builder.h"

#include "core/color.h"
#include "mesh/mesh.h"

#include <string.h>

cr_water_vertex cr_water_vertex_lerp(const cr_water_vertex *from, const cr_water_vertex *to,
                                     double share)
{
    cr_water_vertex made = {.color = cr_water_color_lerp(from->color, to->color, share)};
    for (size_t axis = 0; axis < 2; axis++)
        made.tilt[axis] = (float)cr_lerp((double)from->tilt[axis], (double)to->tilt[axis], share);
    for (size_t axis = 0; axis < 3; axis++)
        made.position[axis] =
            (float)cr_lerp((double)from->position[axis], (double)to->position[axis], share);
    return made;
}

static float to_linear(float channel)
{
    return (float)cr_srgb_to_linear((double)channel / 255);
}

static craton_status make_mesh(const cr_water_builder *builder, craton_mesh **result,
                               craton_error *error)
{
    CR_TRY(cr_mesh_create(builder->vertices.context, builder->vertices.count,
                          builder->indices.count / 3,
                          CR_HAS(NORMAL) | CR_HAS(COLOR) | CR_HAS(SURFACE), result, error));
    craton_mesh *mesh = *result;
    const cr_water_vertex *vertices = builder->vertices.items;
    for (size_t i = 0; i < builder->vertices.count; i++) {
        cr_water_color srgb = vertices[i].color;
        float color[4] = {to_linear(srgb.red), to_linear(srgb.green), to_linear(srgb.blue),
                          (float)cr_clamp((double)(srgb.alpha / CR_OPAQUE), 0, 1)};
        memcpy(cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION) + 3 * i, vertices[i].position,
               sizeof vertices[i].position);
        const float *tilt = vertices[i].tilt;
        float up = 1 / sqrtf(1 + tilt[0] * tilt[0] + tilt[1] * tilt[1]);
        memcpy(cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL) + 3 * i,
               (float[]){tilt[0] * up, up, tilt[1] * up}, sizeof(float[3]));
        memcpy(cr_mesh_values(mesh, CRATON_ATTRIBUTE_COLOR) + 4 * i, color, sizeof color);
        memcpy(cr_mesh_values(mesh, CRATON_ATTRIBUTE_SURFACE) + 2 * i, (float[]){builder->gloss, 0},
               sizeof(float[2]));
    }
    memcpy(cr_mesh_indices(mesh), builder->indices.items,
           builder->indices.count * sizeof(uint32_t));
    return CRATON_OK;
}

craton_status cr_water_builder_finish(cr_water_builder *builder, craton_status status,
                                      craton_mesh **mesh, craton_error *error)
{
    *mesh = NULL;
    if (status == CRATON_OK && builder->indices.count > 0)
        status = make_mesh(builder, mesh, error);
    cr_list_release(&builder->vertices);
    cr_list_release(&builder->indices);
    return status;
}
