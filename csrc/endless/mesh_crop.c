#include "endless/mesh_crop.h"

#include "mesh/vertices.h"

#include <string.h>

typedef struct selection {
    uint32_t *new_indices; /* For each vertex, or CR_ABSENT. */
    uint32_t *sources;
    uint32_t *corners;
    uint32_t vertex_count, triangle_count;
} selection;

static void select_triangles(const craton_mesh *mesh, cr_vec2 from, cr_window window,
                             selection *kept)
{
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = cr_mesh_indices(mesh) + 3 * i;
        cr_vec2 sum = {0};
        for (size_t k = 0; k < 3; k++)
            sum = cr_vec2_step(sum, cr_vec2_xz(positions + 3 * (size_t)corners[k]), 1);
        if (!cr_window_holds(window, cr_vec2_step(from, sum, 1.0 / 3)))
            continue;
        for (size_t k = 0; k < 3; k++) {
            uint32_t *index = &kept->new_indices[corners[k]];
            if (*index == CR_ABSENT) {
                *index = kept->vertex_count++;
                kept->sources[*index] = corners[k];
            }
            kept->corners[3 * (size_t)kept->triangle_count + k] = *index;
        }
        kept->triangle_count++;
    }
}

static void fill(const craton_mesh *mesh, const selection *kept, cr_vec2 by, craton_mesh *cropped)
{
    cr_gather_vertices(mesh, kept->sources, cropped);
    memcpy(cr_mesh_indices(cropped), kept->corners,
           3 * (size_t)kept->triangle_count * sizeof *kept->corners);
    float *position = cr_mesh_values(cropped, CRATON_ATTRIBUTE_POSITION);
    for (uint32_t i = 0; i < kept->vertex_count; i++, position += 3) {
        position[0] = (float)((double)position[0] + by.x);
        position[2] = (float)((double)position[2] + by.z);
    }
}

craton_status cr_crop_mesh(const craton_mesh *mesh, cr_vec2 from, cr_window window, cr_vec2 origin,
                           craton_mesh **cropped, craton_error *error)
{
    craton_context *context = mesh->object.context;
    size_t vertices = mesh->vertex_count;
    *cropped = NULL;
    uint32_t *memory = cr_allocate(context, 2 * vertices + 3 * (size_t)mesh->triangle_count,
                                   sizeof *memory, error);
    if (!memory)
        return CRATON_ERROR_MEMORY;
    memset(memory, 0xff, vertices * sizeof *memory);
    selection kept = {memory, memory + vertices, memory + 2 * vertices, 0, 0};
    select_triangles(mesh, from, window, &kept);
    craton_status status = CRATON_OK;
    if (kept.triangle_count > 0)
        status = cr_mesh_create(context, kept.vertex_count, kept.triangle_count,
                                cr_mesh_attributes(mesh), cropped, error);
    if (*cropped)
        fill(mesh, &kept, cr_vec2_sub(from, origin), *cropped);
    cr_free(memory);
    return status;
}
