/** Endless ground, cut into square chunks. Any number of threads may build from and query one
 *  terrain at once.
 *
 *  Heights lie on one lattice for the whole world: sample (i, j) is at (i, j) * chunk_size /
 *  resolution. A chunk at LOD n shows every 2^n-th sample. */
#ifndef CRATON_TERRAIN_H
#define CRATON_TERRAIN_H

#include "meshing.h"
#include "scene.h"

/** The farthest x or z that a terrain reaches. */
#define CRATON_MAX_TERRAIN_DISTANCE 1000000000000

typedef struct craton_terrain craton_terrain;
typedef struct craton_chunk craton_chunk;

typedef struct craton_terrain_options {
    uint32_t struct_size;
    int32_t resolution; /**< Cells along a chunk's side at LOD 0. LOD n needs 2^n to divide it. */
    double chunk_size;  /**< Metres. */
    double skirt;       /**< Metres that a curtain hangs from a chunk's edges, or 0 for none. */
    craton_diagonal diagonal;
    uint32_t reserved;
    /** Metres after which UVs repeat. CRATON_AUTO takes them from 0 to 1 across each chunk. */
    double texture_size;
} craton_terrain_options;

CRATON_API void craton_terrain_options_init(craton_terrain_options *options, size_t size);
CRATON_API const craton_option_table *craton_terrain_options_table(void);

CRATON_API craton_status craton_terrain_create(const craton_field *field,
                                               const craton_terrain_options *options,
                                               craton_terrain **terrain, craton_error *error);

/** Takes a snapshot, with the first sample at the origin. Past the map, its edge goes on for ever
 *  or it repeats. For another origin or interpolation, use `craton_field_samples`. */
CRATON_API craton_status craton_terrain_from_heightmap(const craton_heightmap *heightmap,
                                                       craton_edge edge,
                                                       const craton_terrain_options *options,
                                                       craton_terrain **terrain,
                                                       craton_error *error);
CRATON_API void craton_terrain_retain(craton_terrain *terrain);
CRATON_API void craton_terrain_release(craton_terrain *terrain);

CRATON_API const craton_field *craton_terrain_field(const craton_terrain *terrain);
CRATON_API const craton_terrain_options *craton_terrain_get_options(const craton_terrain *terrain);

/** The coarsest LOD that the resolution allows. */
CRATON_API uint32_t craton_terrain_max_lod(const craton_terrain *terrain);

/* Painting. These two calls need the terrain to themselves, and are refused once it has built a
 * chunk. With neither, meshes have no colours. */

/** Natural grass, rock and snow, in place of any layers' colours. A `sea_level` of CRATON_AUTO is
 *  no sea. The snow line's is four fifths of the way up the ground within 3 km of the origin (or a
 *  heightmap's), and at least 120 m above its foot, so that low hills stay green. */
CRATON_API craton_status craton_terrain_color_ground(craton_terrain *terrain,
                                                     const craton_ground_colors_options *options,
                                                     craton_error *error);

#define CRATON_MAX_TERRAIN_LAYERS 16

/** Where a kind of ground lies. A limit left as CRATON_AUTO is open. */
typedef struct craton_layer_options {
    uint32_t struct_size;
    uint32_t color; /**< sRGB, as 0xRRGGBB. */
    double min_height;
    double max_height;
    double min_slope; /**< Radians from level. */
    double max_slope;
    double height_blend; /**< The width of the fade that is centred on each limit. */
    double slope_blend;
} craton_layer_options;

CRATON_API void craton_layer_options_init(craton_layer_options *options, size_t size);
CRATON_API const craton_option_table *craton_layer_options_table(void);

/** Lays it over those before; the first also fills what none covers. `mask`, which may be NULL,
 *  scales its cover by 0 to 1. Chunks get a weight for each layer, and the blend of the colours. */
CRATON_API craton_status craton_terrain_add_layer(craton_terrain *terrain, const craton_field *mask,
                                                  const craton_layer_options *options,
                                                  craton_error *error);
CRATON_API uint32_t craton_terrain_layer_count(const craton_terrain *terrain);

enum { CRATON_NORTH = 0, CRATON_EAST = 1, CRATON_SOUTH = 2, CRATON_WEST = 3 };

/** All that a chunk depends on, beside its terrain. Chunk (x, z) covers from (x, z) * chunk_size up
 *  to the next. */
typedef struct craton_chunk_spec {
    int64_t x;
    int64_t z;
    uint32_t lod;
    /** North (-z), east, south and west. An edge is stitched to a coarser neighbour; a finer one
     *  counts as equal, so zeros will do where there is none. */
    uint32_t neighbor_lods[4];
    /** North-west, north-east, south-east and south-west: the coarsest LOD that meets there. Only
     *  an endless world reads them, since its LODs differ in height. */
    uint8_t corner_lods[4];
} craton_chunk_spec;

CRATON_API craton_status craton_terrain_chunk(craton_terrain *terrain,
                                              const craton_chunk_spec *spec, craton_chunk **chunk,
                                              craton_error *error);
CRATON_API void craton_chunk_retain(craton_chunk *chunk);
CRATON_API void craton_chunk_release(craton_chunk *chunk);

/** No neighbour's LOD in it is below the chunk's own. */
CRATON_API const craton_chunk_spec *craton_chunk_get_spec(const craton_chunk *chunk);

/** x, y and z of its corner of least x and z, at y = 0. Its vertices are relative to that.
 *  It is rounded by up to a ten-millionth of `chunk_size`, so that a float spans the chunk exactly
 *  and neighbours' edges coincide. */
CRATON_API const double *craton_chunk_origin(const craton_chunk *chunk);

/** Its vertices are a square grid, west to east in rows from north to south, and then any skirt's.
 *  Those that a stitch leaves unused lie on the stitched edge. Chunks of the same LOD and edges
 *  share one index buffer. */
CRATON_API craton_mesh *craton_chunk_mesh(const craton_chunk *chunk);

/** Floats `[vertex][layer]` that sum to 1 at each vertex, or NULL if there are no layers. */
CRATON_API craton_buffer *craton_chunk_weights(const craton_chunk *chunk);

/** What stands on an endless world's chunk, from its origin and without its ground. It is the same
 *  scene as that of a chunk that this one only restitches. A terrain's chunks give NULL. */
CRATON_API craton_scene *craton_chunk_scene(const craton_chunk *chunk);

/** A float for each vertex: the y there of `previous`, which is the same square. To hide a change
 *  of LOD, ease all of an update's chunks from these to their own heights at the same pace. */
CRATON_API craton_status craton_chunk_morph_heights(const craton_chunk *chunk,
                                                    const craton_chunk *previous,
                                                    craton_buffer **heights, craton_error *error);

/** The drawn triangles of unstitched chunks at `lod`, under each (x, z): a height, and the
 *  triangle's unit normal as x, y, z. Either result may be NULL. */
CRATON_API craton_status craton_terrain_surface(const craton_terrain *terrain, const double *x,
                                                const double *z, size_t count, uint32_t lod,
                                                double *heights, double *normals,
                                                craton_error *error);

/** One painted grid of the cells at `lod` that cover `width` by `depth` metres round (x, z), to
 *  look at or save. Its vertices are relative to (x, 0, z). */
CRATON_API craton_status craton_terrain_to_mesh(const craton_terrain *terrain, double x, double z,
                                                double width, double depth, uint32_t lod,
                                                craton_mesh **mesh, craton_error *error);

#endif
