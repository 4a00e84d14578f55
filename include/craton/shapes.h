/** Ready-made meshes, with outward normals and UVs. The caller releases each. Thread safe.
 *
 *  A shape is centred on the origin, round the y axis, unless it says otherwise. Lengths are 1e-6
 *  to 1e9 metres. `segments` counts the steps round a shape and `rings` those along it. `arc` is
 *  the share of a full turn, up to 1, from +x towards +z, and leaves the cut open. Vertices on a
 *  seam or a pole have the same bits, so an exact weld makes a closed shape watertight. */
#ifndef CRATON_SHAPES_H
#define CRATON_SHAPES_H

#include "mesh.h"
#include "options.h"

typedef struct craton_box_options {
    uint32_t struct_size;
    int32_t subdivisions[3]; /**< Quads along x, y and z. */
    double size[3];          /**< The whole width, height and depth. */
} craton_box_options;

CRATON_API void craton_box_options_init(craton_box_options *options, size_t size);
CRATON_API const craton_option_table *craton_box_options_table(void);

/** Six faces that share no vertex, each with the whole of a texture. */
CRATON_API craton_status craton_shape_box(craton_context *context,
                                          const craton_box_options *options, craton_mesh **mesh,
                                          craton_error *error);

typedef struct craton_plane_options {
    uint32_t struct_size;
    int32_t subdivisions[2]; /**< Quads along x and y. */
    uint32_t reserved;
    double size[2];
} craton_plane_options;

CRATON_API void craton_plane_options_init(craton_plane_options *options, size_t size);
CRATON_API const craton_option_table *craton_plane_options_table(void);

/** An upright rectangle that faces +z. */
CRATON_API craton_status craton_shape_plane(craton_context *context,
                                            const craton_plane_options *options, craton_mesh **mesh,
                                            craton_error *error);

typedef struct craton_grid_shape_options {
    uint32_t struct_size;
    int32_t subdivisions[2]; /**< Quads along x and z. */
    uint32_t reserved;
    double size[2];
} craton_grid_shape_options;

CRATON_API void craton_grid_shape_options_init(craton_grid_shape_options *options, size_t size);
CRATON_API const craton_option_table *craton_grid_shape_options_table(void);

/** A level rectangle that faces up. Its vertices are in rows, `[z, x]`. */
CRATON_API craton_status craton_shape_grid(craton_context *context,
                                           const craton_grid_shape_options *options,
                                           craton_mesh **mesh, craton_error *error);

typedef struct craton_disc_options {
    uint32_t struct_size;
    int32_t segments;
    double radius;
    double arc;
} craton_disc_options;

CRATON_API void craton_disc_options_init(craton_disc_options *options, size_t size);
CRATON_API const craton_option_table *craton_disc_options_table(void);

/** An upright disc that faces +z. Its arc runs from +x towards +y. */
CRATON_API craton_status craton_shape_disc(craton_context *context,
                                           const craton_disc_options *options, craton_mesh **mesh,
                                           craton_error *error);

typedef struct craton_sphere_options {
    uint32_t struct_size;
    int32_t segments;
    int32_t rings; /**< 2 or more. 0 is half of `segments`. */
    uint32_t reserved;
    double radius[3];
    double arc;
    double slice; /**< The share of the way down from the top pole to the bottom one. */
} craton_sphere_options;

CRATON_API void craton_sphere_options_init(craton_sphere_options *options, size_t size);
CRATON_API const craton_option_table *craton_sphere_options_table(void);

/** A sphere or an ellipsoid, divided by latitude and longitude. */
CRATON_API craton_status craton_shape_sphere(craton_context *context,
                                             const craton_sphere_options *options,
                                             craton_mesh **mesh, craton_error *error);

typedef struct craton_icosphere_options {
    uint32_t struct_size;
    int32_t subdivisions; /**< Along each edge of the icosahedron. */
    craton_bool flat;     /**< One normal for each triangle. */
    uint32_t reserved;
    double radius[3];
} craton_icosphere_options;

CRATON_API void craton_icosphere_options_init(craton_icosphere_options *options, size_t size);
CRATON_API const craton_option_table *craton_icosphere_options_table(void);

/** A sphere of 20 x subdivisions^2 nearly equal triangles, which share no vertex. */
CRATON_API craton_status craton_shape_icosphere(craton_context *context,
                                                const craton_icosphere_options *options,
                                                craton_mesh **mesh, craton_error *error);

typedef struct craton_cylinder_options {
    uint32_t struct_size;
    int32_t segments;
    int32_t rings;
    craton_bool caps;
    double radius;     /**< At the bottom. It may be 0 if `top_radius` is not. */
    double top_radius; /**< By default, `radius`. It may be 0. */
    double height;
    double arc;
} craton_cylinder_options;

CRATON_API void craton_cylinder_options_init(craton_cylinder_options *options, size_t size);
CRATON_API const craton_option_table *craton_cylinder_options_table(void);

/** A cylinder, which may taper. */
CRATON_API craton_status craton_shape_cylinder(craton_context *context,
                                               const craton_cylinder_options *options,
                                               craton_mesh **mesh, craton_error *error);

typedef struct craton_cone_options {
    uint32_t struct_size;
    int32_t segments;
    int32_t rings;
    craton_bool caps;
    double radius;
    double height;
    double arc;
} craton_cone_options;

CRATON_API void craton_cone_options_init(craton_cone_options *options, size_t size);
CRATON_API const craton_option_table *craton_cone_options_table(void);

/** A cone with its tip at the top. */
CRATON_API craton_status craton_shape_cone(craton_context *context,
                                           const craton_cone_options *options, craton_mesh **mesh,
                                           craton_error *error);

typedef struct craton_capsule_options {
    uint32_t struct_size;
    int32_t segments;
    int32_t rings;     /**< Along the straight part. */
    int32_t cap_rings; /**< On each round end. */
    double radius;
    double height; /**< From tip to tip, so at least twice `radius`. */
} craton_capsule_options;

CRATON_API void craton_capsule_options_init(craton_capsule_options *options, size_t size);
CRATON_API const craton_option_table *craton_capsule_options_table(void);

/** A cylinder with half a sphere on each end. */
CRATON_API craton_status craton_shape_capsule(craton_context *context,
                                              const craton_capsule_options *options,
                                              craton_mesh **mesh, craton_error *error);

typedef struct craton_torus_options {
    uint32_t struct_size;
    int32_t segments;
    int32_t tube_segments; /**< Round the tube. */
    uint32_t reserved;
    double radius; /**< From the centre to the middle of the tube. */
    double tube_radius;
} craton_torus_options;

CRATON_API void craton_torus_options_init(craton_torus_options *options, size_t size);
CRATON_API const craton_option_table *craton_torus_options_table(void);

/** A ring that lies level. */
CRATON_API craton_status craton_shape_torus(craton_context *context,
                                            const craton_torus_options *options, craton_mesh **mesh,
                                            craton_error *error);

typedef struct craton_ribbon_options {
    uint32_t struct_size;
    craton_bool close_paths; /**< Joins each path's last point to its first. */
    craton_bool close_ends;  /**< Joins the last path to the first. */
    uint32_t reserved;
} craton_ribbon_options;

CRATON_API void craton_ribbon_options_init(craton_ribbon_options *options, size_t size);
CRATON_API const craton_option_table *craton_ribbon_options_table(void);

/** A sheet across two or more paths of x, y, z, each of `point_count` points within 1e9. From the
 *  front, points run to the right and paths down. It keeps triangles of no area, which an update
 *  may open. NULL `paths` with counts of 0 gives a sample, as with the shapes below. */
CRATON_API craton_status craton_shape_ribbon(craton_context *context, const float *paths,
                                             size_t path_count, size_t point_count,
                                             const craton_ribbon_options *options,
                                             craton_mesh **mesh, craton_error *error);

/** Gives a ribbon new paths, with the counts and options that it was made with. Its positions,
 *  normals and UVs become those of a new ribbon. It allocates nothing, and a failure changes
 *  nothing. The call needs the mesh to itself. */
CRATON_API craton_status craton_shape_ribbon_update(craton_mesh *mesh, const float *paths,
                                                    size_t path_count, size_t point_count,
                                                    const craton_ribbon_options *options,
                                                    craton_error *error);

typedef struct craton_tube_options {
    uint32_t struct_size;
    int32_t segments;
    craton_bool caps;
    craton_bool closed; /**< Joins the last point to the first, and needs no caps. */
    double radius;
} craton_tube_options;

CRATON_API void craton_tube_options_init(craton_tube_options *options, size_t size);
CRATON_API const craton_option_table *craton_tube_options_table(void);

/** A pipe along a path of x, y, z. `radii` is NULL, or has a radius from 0 up for each point. */
CRATON_API craton_status craton_shape_tube(craton_context *context, const double *path,
                                           const double *radii, size_t point_count,
                                           const craton_tube_options *options, craton_mesh **mesh,
                                           craton_error *error);

typedef struct craton_lathe_options {
    uint32_t struct_size;
    int32_t segments;
    craton_bool caps; /**< Closes each end that is off the axis. */
    uint32_t reserved;
    double arc;
    double crease_angle; /**< A sharper bend of the profile is shaded as an edge. */
} craton_lathe_options;

CRATON_API void craton_lathe_options_init(craton_lathe_options *options, size_t size);
CRATON_API const craton_option_table *craton_lathe_options_table(void);

/** A profile of (radius, y), in either order, turned about the y axis from +x towards -z.
 *  A profile that ends where it began makes a ring. */
CRATON_API craton_status craton_shape_lathe(craton_context *context, const double *profile,
                                            size_t point_count, const craton_lathe_options *options,
                                            craton_mesh **mesh, craton_error *error);

typedef struct craton_extruded_polygon_options {
    uint32_t struct_size;
    craton_bool caps;
    double height;
} craton_extruded_polygon_options;

CRATON_API void craton_extruded_polygon_options_init(craton_extruded_polygon_options *options,
                                                     size_t size);
CRATON_API const craton_option_table *craton_extruded_polygon_options_table(void);

/** A floor plan raised from y = 0. `corners` holds x, z for the outline and then for each hole,
 *  10,000 at most, and `ring_sizes` says how many each has. They may wind either way, but no edges
 *  may cross or touch. */
CRATON_API craton_status craton_shape_extruded_polygon(
    craton_context *context, const double *corners, const uint32_t *ring_sizes, size_t ring_count,
    const craton_extruded_polygon_options *options, craton_mesh **mesh, craton_error *error);

#endif
