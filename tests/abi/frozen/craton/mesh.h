/** Indexed triangle meshes. Front faces are counter-clockwise.
 *  Threads may read one mesh together; a call that changes a mesh needs it to itself. */
#ifndef CRATON_MESH_H
#define CRATON_MESH_H

#include "buffer.h"

#define CRATON_MAX_VERTICES 536870912
#define CRATON_MAX_TRIANGLES 1073741824

typedef struct craton_mesh craton_mesh;

/** Each attribute is a buffer of its own, of packed floats. */
typedef int32_t craton_attribute;
enum {
    CRATON_ATTRIBUTE_POSITION = 0, /**< x, y, z. Every mesh has it. */
    CRATON_ATTRIBUTE_NORMAL = 1,   /**< x, y, z, of unit length. */
    CRATON_ATTRIBUTE_UV = 2,       /**< u, v, with v running down a picture, as in glTF. */
    CRATON_ATTRIBUTE_COLOR = 3,    /**< Linear red, green, blue and alpha, 0 to 1. */
    CRATON_ATTRIBUTE_SURFACE = 4,  /**< A material's gloss and glow. Absent, both are 0. */
    CRATON_ATTRIBUTE_TANGENT = 5   /**< x, y, z of unit length, and a handedness of 1 or -1. */
};

/** Floats for each vertex, or 0 for an unknown attribute. */
CRATON_API uint32_t craton_attribute_width(craton_attribute attribute);

/** Copies x, y, z for each vertex and three indices for each triangle. With NULL `indices`, each
 *  three vertices in turn are a triangle, and `index_count` is ignored. */
CRATON_API craton_status craton_mesh_create(craton_context *context, const float *positions,
                                            size_t vertex_count, const uint32_t *indices,
                                            size_t index_count, craton_mesh **mesh,
                                            craton_error *error);

/** Copies finite values for every vertex, adding the attribute if the mesh lacks it.
 *  Normals are scaled to unit length, and one of no length points up. */
CRATON_API craton_status craton_mesh_set_attribute(craton_mesh *mesh, craton_attribute attribute,
                                                   const float *values, size_t vertex_count,
                                                   craton_error *error);

CRATON_API void craton_mesh_retain(craton_mesh *mesh);
CRATON_API void craton_mesh_release(craton_mesh *mesh);

CRATON_API uint32_t craton_mesh_vertex_count(const craton_mesh *mesh);
CRATON_API uint32_t craton_mesh_triangle_count(const craton_mesh *mesh);

/** The attribute's values, which may be written in place, or NULL if the mesh has none. */
CRATON_API craton_buffer *craton_mesh_attribute(const craton_mesh *mesh,
                                                craton_attribute attribute);

/** Three uint32_t for each triangle. Do not write them: meshes may share one index buffer. */
CRATON_API craton_buffer *craton_mesh_indices(const craton_mesh *mesh);

#endif
