/** Changing a mesh in place, frame after frame: water, flags and ground that gives way.
 *  Buffers stay where they are, and a call that has been made once allocates nothing again.
 *  Any tangents follow the normals, along the UVs if there are some, in a pass over the whole mesh.
 */
#ifndef CRATON_DEFORM_H
#define CRATON_DEFORM_H

#include "field.h"
#include "mesh.h"

/** How much each triangle round a vertex counts towards its normal. */
typedef int32_t craton_weighting;
enum {
    CRATON_WEIGHTING_AREA = 0,  /**< The fastest. */
    CRATON_WEIGHTING_ANGLE = 1, /**< The same however a face is cut into triangles. */
    CRATON_WEIGHTING_EQUAL = 2
};

typedef struct craton_refresh_options {
    uint32_t struct_size;
    craton_weighting weighting;
} craton_refresh_options;

CRATON_API void craton_refresh_options_init(craton_refresh_options *options, size_t size);
CRATON_API const craton_option_table *craton_refresh_options_table(void);

/** Sets each normal from the triangles that use its vertex, adding normals if there are none.
 *  Given the indices of the vertices that `moved`, it sets only theirs and their neighbours', to
 *  the same bits. NULL means all. A vertex that has no triangle with an area points up. */
CRATON_API craton_status craton_mesh_refresh_normals(craton_mesh *mesh, const uint32_t *moved,
                                                     size_t moved_count,
                                                     const craton_refresh_options *options,
                                                     craton_error *error);

/** Remembers a mesh at rest, and moves its vertices from there. One thread at a time. */
typedef struct craton_deformer craton_deformer;

/** Retains the mesh, and gives it normals if it has none. */
CRATON_API craton_status craton_deformer_create(craton_mesh *mesh, craton_deformer **deformer,
                                                craton_error *error);
CRATON_API void craton_deformer_retain(craton_deformer *deformer);
CRATON_API void craton_deformer_release(craton_deformer *deformer);

/** The mesh as it was when the deformer was made. Do not write to it. */
CRATON_API craton_mesh *craton_deformer_rest(const craton_deformer *deformer);

typedef int32_t craton_displacement;
enum {
    CRATON_DISPLACE_X = 0,
    CRATON_DISPLACE_Y = 1,
    CRATON_DISPLACE_Z = 2,
    CRATON_DISPLACE_NORMAL = 3 /**< Vertices that share a place move together, so nothing tears. */
};

typedef struct craton_displace_options {
    uint32_t struct_size;
    craton_displacement along;
    double offset[3];   /**< Added to the rest position at which the field is read. */
    double amount;      /**< Metres for each unit of the field. */
    int32_t dimensions; /**< 2 reads at (x, z), and 3 at (x, y, z). 0 is 2 along y, else 3. */
    uint32_t reserved;
} craton_displace_options;

CRATON_API void craton_displace_options_init(craton_displace_options *options, size_t size);
CRATON_API const craton_option_table *craton_displace_options_table(void);

/** Puts each vertex at its rest position, moved by the field, and refreshes the normals. Seams that
 *  were smooth at rest stay smooth. If the field cannot be read, the mesh is left as it was. */
CRATON_API craton_status craton_deformer_displace(craton_deformer *deformer,
                                                  const craton_field *field,
                                                  const craton_displace_options *options,
                                                  craton_error *error);

#endif
