/* The vertices and triangles of a water's surface, on their way to a mesh. */
#ifndef CR_WATER_MESH_BUILDER_H
#define CR_WATER_MESH_BUILDER_H

#include "core/list.h"
#include "craton/mesh.h"
#include "water/colors.h"

/* Only what is glossier than 0.6 ripples. A river is rougher, or the sun's glint would fill it. */
#define CR_WATER_GLOSS 0.71F
#define CR_RIVER_GLOSS 0.64F
#define CR_ICE_GLOSS 0.4F

typedef struct cr_water_vertex {
    float position[3];
    cr_water_color color;
    float tilt[2]; /* The x and z of its normal, where y is 1. */
} cr_water_vertex;

cr_water_vertex cr_water_vertex_lerp(const cr_water_vertex *from, const cr_water_vertex *to,
                                     double share);

typedef struct cr_water_builder {
    cr_list vertices; /* cr_water_vertex */
    cr_list indices;  /* uint32_t */
    float gloss;
} cr_water_builder;

static inline cr_water_builder cr_water_builder_begin(craton_context *context)
{
    return (cr_water_builder){CR_LIST(context, cr_water_vertex), CR_LIST(context, uint32_t),
                              CR_WATER_GLOSS};
}

/* Makes the mesh, if `status` is CRATON_OK and there is a triangle, and otherwise leaves NULL.
 * Either way it releases the builder. */
craton_status cr_water_builder_finish(cr_water_builder *builder, craton_status status,
                                      craton_mesh **mesh, craton_error *error);

#endif
