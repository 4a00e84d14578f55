/** Endless ground, cut into square chunks. Any number of threads may build from and query one
 *  terrain at once.
 *
 *  Heights lie on one lattice for the whole world: sample (i, j) is at (i, j) * chunk_size /
 *  resolution. A chunk at LOD n shows every 2^n-th sample. */
#ifndef CRATON_TERRAIN_H
#define CRATON_TERRAIN_H

#include "meshing.h"

/** The farthest x or z that a terrain reaches. */
#define CRATON_MAX_TERRAIN_DISTANCE 1000000000000

typedef struct craton_terrain craton_terrain;
typedef struct craton_chunk craton_chunk;

typedef struct craton_terrain_options {
    uint32_t size;
    int32_t resolution; /**< Cells along a chunk's side at LOD 0. LOD n needs 2^n to divide it. */
    double chunk_size;  /**< Metres. */
    double skirt;       /**< Metres that a curtain hangs from a chunk's edges, or 0 for none. */
    craton_diagonal diagonal;
    uint32_t reserved;
} craton_terrain_options;

CRATON_API void craton_terrain_options_init(craton_terrain_options *options, size_t size);
CRATON_API const craton_option_table *craton_terrain_options_table(void);

CRATON_API craton_status craton_terrain_create(const craton_field *field,
                                               const craton_terrain_options *options,
                                               craton_terrain **terrain, craton_error *error);
CRATON_API void craton_terrain_retain(craton_terrain *terrain);
CRATON_API void craton_terrain_release(craton_terrain *terrain);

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
    uint32_t reserved;
} craton_chunk_spec;

CRATON_API craton_status craton_terrain_chunk(craton_terrain *terrain,
                                              const craton_chunk_spec *spec, craton_chunk **chunk,
                                              craton_error *error);
CRATON_API void craton_chunk_retain(craton_chunk *chunk);
CRATON_API void craton_chunk_release(craton_chunk *chunk);

/** No neighbour's LOD in it is below the chunk's own. */
CRATON_API const craton_chunk_spec *craton_chunk_get_spec(const craton_chunk *chunk);

/** x, y and z of its corner of least x and z, at y = 0. Its vertices are relative to that. */
CRATON_API const double *craton_chunk_origin(const craton_chunk *chunk);

/** Chunks of the same LOD and edges share one index buffer. */
CRATON_API craton_mesh *craton_chunk_mesh(const craton_chunk *chunk);

/** The drawn triangles of unstitched chunks at `lod`, under each (x, z): a height, and the
 *  triangle's unit normal as x, y, z. Either result may be NULL. */
CRATON_API craton_status craton_terrain_surface(const craton_terrain *terrain, const double *x,
                                                const double *z, size_t count, uint32_t lod,
                                                double *heights, double *normals,
                                                craton_error *error);

#endif
