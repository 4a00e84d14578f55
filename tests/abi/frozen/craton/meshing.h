/** Ground as a mesh: a regular grid of vertices, centred on the origin, with smooth unit normals
 *  and UVs from 0 to 1. Vertices run west to east within a row, and rows north to south. */
#ifndef CRATON_MESHING_H
#define CRATON_MESHING_H

#include "field.h"
#include "heightmap.h"
#include "mesh.h"

/** Which way each cell is cut into two triangles. A collider must be cut as its mesh is. */
typedef int32_t craton_diagonal;
enum {
    CRATON_DIAGONAL_NORTHEAST = 0, /**< (x, z + 1) to (x + 1, z): Rapier, Bullet and PhysX. */
    CRATON_DIAGONAL_NORTHWEST = 1  /**< (x + 1, z + 1) to (x, z): Jolt. */
};

typedef struct craton_meshing_options {
    uint32_t struct_size;
    craton_interpolation interpolation; /**< Between a heightmap's samples. */
    /** Metres along x and z. Left as CRATON_AUTO, they are a heightmap's own, or 256 for a field
     *  or a function. If one is given, the other keeps the proportions. */
    double width;
    double depth;
    double min_height; /**< Where a height of 0 goes. */
    double max_height; /**< Where a height of 1 goes. CRATON_AUTO is `min_height` + 1. */
    /** Cells along x and z. 0 gives a heightmap one vertex for each sample, and a field or a
     *  function square cells, 256 along its longer side. */
    int32_t subdivisions[2];
    craton_diagonal diagonal;
    uint32_t reserved;
    /** If not CRATON_AUTO, only some of the grid's vertices are kept, joined into Delaunay
     *  triangles that pass within this many metres of all the others. `diagonal` is then unused. */
    double max_error;
} craton_meshing_options;

CRATON_API void craton_meshing_options_init(craton_meshing_options *options, size_t size);
CRATON_API const craton_option_table *craton_meshing_options_table(void);

/** The heightmap needs two samples or more each way. Its corners become the mesh's corners. */
CRATON_API craton_status craton_heightmap_to_mesh(const craton_heightmap *heightmap,
                                                  const craton_meshing_options *options,
                                                  craton_mesh **mesh, craton_error *error);

/** Reads the field in 2D, and one cell past the mesh's edge for the normals there. */
CRATON_API craton_status craton_field_to_mesh(const craton_field *field,
                                              const craton_meshing_options *options,
                                              craton_mesh **mesh, craton_error *error);

/** Fills `heights[row][column]` for the positions (`x[column]`, `z[row]`). Returning 0 cancels. */
typedef craton_bool (*craton_height_function)(void *user, const double *x, uint32_t columns,
                                              const double *z, uint32_t rows, float *heights);

/** Calls `function` once, on this thread, for the mesh's own vertices and no others. */
CRATON_API craton_status craton_function_to_mesh(craton_context *context,
                                                 craton_height_function function, void *user,
                                                 const craton_meshing_options *options,
                                                 craton_mesh **mesh, craton_error *error);

typedef struct craton_ground_colors_options {
    uint32_t struct_size;
    uint32_t grass_color; /**< sRGB, as 0xRRGGBB. */
    uint32_t rock_color;
    uint32_t snow_color;
    uint32_t sand_color;
    uint32_t sea_color;
    double rock_slope; /**< Radians from level at which grass gives way to rock. */
    /** The y above which snow lies, with bare rock just below. CRATON_AUTO is four fifths of the
     *  way up the mesh. */
    double snow_line;
    /** Ground at or below this y is coloured as water, with a beach just above. CRATON_AUTO finds
     *  a sea only round an island: a mesh whose whole border lies level at its foot. */
    double sea_level;
} craton_ground_colors_options;

CRATON_API void craton_ground_colors_options_init(craton_ground_colors_options *options,
                                                  size_t size);
CRATON_API const craton_option_table *craton_ground_colors_options_table(void);

/** Colours a mesh that has normals by height and slope, with soft, irregular borders.
 *  It adds colours, or overwrites them in place. */
CRATON_API craton_status craton_mesh_color_ground(craton_mesh *mesh,
                                                  const craton_ground_colors_options *options,
                                                  craton_error *error);

#endif
