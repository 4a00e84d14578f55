/** Measuring meshes, and making new ones from them. No call here changes the mesh that it is given.
 *  All but `craton_mesh_copy` refuse a value that is NaN or infinite. */
#ifndef CRATON_MESH_OPERATIONS_H
#define CRATON_MESH_OPERATIONS_H

#include "mesh.h"
#include "options.h"
#include "transform.h"

/** Fills six floats: the least x, y and z of any vertex, then the greatest, or zeros. */
CRATON_API craton_status craton_mesh_bounds(const craton_mesh *mesh, float *bounds,
                                            craton_error *error);

CRATON_API craton_status craton_mesh_area(const craton_mesh *mesh, double *area,
                                          craton_error *error);

/** What a closed mesh encloses. It is negative if the triangles face inward. */
CRATON_API craton_status craton_mesh_volume(const craton_mesh *mesh, double *volume,
                                            craton_error *error);

CRATON_API craton_status craton_mesh_copy(const craton_mesh *mesh, craton_mesh **copy,
                                          craton_error *error);

/** Normals and tangents follow, and a mirrored mesh still faces out. */
CRATON_API craton_status craton_mesh_transformed(const craton_mesh *mesh,
                                                 const craton_transform *transform,
                                                 craton_mesh **result, craton_error *error);

/** The meshes in order, each under its own of `transforms`, which may be NULL. The result has each
 *  attribute that any of them has, but tangents only if all do. One that lacks an attribute gets
 *  smooth normals, UVs of 0 or the default material. */
CRATON_API craton_status craton_mesh_merge(craton_context *context,
                                           const craton_mesh *const *meshes,
                                           const craton_transform *transforms, size_t count,
                                           craton_mesh **result, craton_error *error);

/** Inside out: the winding and the normals are reversed. */
CRATON_API craton_status craton_mesh_flipped(const craton_mesh *mesh, craton_mesh **result,
                                             craton_error *error);

typedef struct craton_weld_options {
    uint32_t struct_size;
    craton_bool keep_seams; /**< Joins only vertices whose other attributes agree too. Otherwise the
                               first one's values win, and any normals are made afresh. */
    double tolerance;       /**< Metres. 0 joins only equal positions. */
} craton_weld_options;

CRATON_API void craton_weld_options_init(craton_weld_options *options, size_t size);
CRATON_API const craton_option_table *craton_weld_options_table(void);

/** Joins each vertex to an earlier one that is near enough, and drops triangles that collapse. */
CRATON_API craton_status craton_mesh_welded(const craton_mesh *mesh,
                                            const craton_weld_options *options,
                                            craton_mesh **result, craton_error *error);

typedef struct craton_shading_options {
    uint32_t struct_size;
    uint32_t reserved;
    double crease_angle; /**< An edge that bends by more stays sharp: 0 is flat and pi smooth. */
} craton_shading_options;

CRATON_API void craton_shading_options_init(craton_shading_options *options, size_t size);
CRATON_API const craton_option_table *craton_shading_options_table(void);

/** With new normals, smooth across seams too, and no tangents. Each face counts by its angle at the
 *  vertex. Vertices keep their places, and the copies that creases need follow them. */
CRATON_API craton_status craton_mesh_shaded(const craton_mesh *mesh,
                                            const craton_shading_options *options,
                                            craton_mesh **result, craton_error *error);

typedef struct craton_subdivision_options {
    uint32_t struct_size;
    int32_t levels;     /**< Each makes four triangles of every one. */
    craton_bool smooth; /**< Rounds the surface by Loop's rules. Otherwise its shape is kept. */
    uint32_t reserved;
} craton_subdivision_options;

CRATON_API void craton_subdivision_options_init(craton_subdivision_options *options, size_t size);
CRATON_API const craton_option_table *craton_subdivision_options_table(void);

/** With a new vertex on each edge, after the old ones, and no tangents. Attributes are
 *  interpolated. Smoothing keeps seams closed, rounds each border as a curve of its own, and makes
 *  any normals afresh. */
CRATON_API craton_status craton_mesh_subdivided(const craton_mesh *mesh,
                                                const craton_subdivision_options *options,
                                                craton_mesh **result, craton_error *error);

/** With tangents as glTF defines them, from its normals and UVs. Vertices keep their places, and
 *  the copies that mirrored UVs need follow them. */
CRATON_API craton_status craton_mesh_with_tangents(const craton_mesh *mesh, craton_mesh **result,
                                                   craton_error *error);

#endif
