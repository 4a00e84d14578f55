/** Ray casts against a terrain, and ground as physics engines take it. For a terrain, all of it
 *  is the triangles of unstitched chunks, edits included. Any number of threads may call these. */
#ifndef CRATON_COLLISION_H
#define CRATON_COLLISION_H

#include "raycast.h"
#include "terrain.h"

/** A ray that crosses more cells than this without a hit or an end is an error. */
#define CRATON_MAX_RAY_CELLS 1048576

typedef struct craton_terrain_raycast_options {
    uint32_t struct_size;
    craton_bool cull_back_faces; /**< Rays from below pass through. */
    double max_distance;         /**< Metres, or infinity. A ray costs the cells that it crosses. */
    int32_t lod;
    uint32_t reserved;
} craton_terrain_raycast_options;

CRATON_API void craton_terrain_raycast_options_init(craton_terrain_raycast_options *options,
                                                    size_t size);
CRATON_API const craton_option_table *craton_terrain_raycast_options_table(void);

/** Finds the nearest hit of each ray, building no chunk. `origins` and `directions` (of any length
 *  but 0) hold x, y, z for each. A hit's `triangle` is that of its chunk's mesh. */
CRATON_API craton_status craton_terrain_raycast(const craton_terrain *terrain,
                                                const double *origins, const double *directions,
                                                size_t count,
                                                const craton_terrain_raycast_options *options,
                                                craton_hit *hits, craton_error *error);

/** A block of chunks, which runs east and south from the one that a call names. */
typedef struct craton_region_options {
    uint32_t struct_size;
    int32_t lod;
    int32_t chunks[2]; /**< Along x and z. */
} craton_region_options;

CRATON_API void craton_region_options_init(craton_region_options *options, size_t size);
CRATON_API const craton_option_table *craton_region_options_table(void);

/** Positions and indices alone, with no skirt and no vertex twice, relative to the origin of chunk
 *  (x, z). */
CRATON_API craton_status craton_terrain_collision_mesh(const craton_terrain *terrain, int64_t x,
                                                       int64_t z,
                                                       const craton_region_options *region,
                                                       craton_mesh **mesh, craton_error *error);

typedef int32_t craton_physics_engine;
enum {
    CRATON_PHYSICS_RAPIER = 0, /**< float `[x][z]`. Its diagonal is northeast. */
    CRATON_PHYSICS_BULLET = 1, /**< float `[z][x]`. */
    CRATON_PHYSICS_PHYSX = 2,  /**< int16_t `[x][z]`. */
    /** float `[z][x]`, padded with holes (FLT_MAX) to a square of 4 x 4 or more. Its diagonal is
     *  northwest. */
    CRATON_PHYSICS_JOLT = 3
};

typedef struct craton_heightfield_options {
    uint32_t struct_size;
    craton_physics_engine engine;
    /** Metres to one unit of PhysX's integers. Heightfields with the same step meet exactly.
     *  CRATON_AUTO is 1 / 1024, doubled until the heights fit. */
    double height_step;
} craton_heightfield_options;

CRATON_API void craton_heightfield_options_init(craton_heightfield_options *options, size_t size);
CRATON_API const craton_option_table *craton_heightfield_options_table(void);

/** What an engine's constructor needs beside the heights. */
typedef struct craton_heightfield {
    uint32_t samples[2]; /**< Along x and z. */
    /** The constructor's two counts, in its own order: for Rapier cells along z and x, and for the
     *  others `samples`. */
    uint32_t counts[2];
    /** For Rapier the whole width and depth, and for the others a cell's. y multiplies heights. */
    double scale[3];
    /** Where the shape goes in the world: its middle for Rapier and Bullet, and its corner of least
     *  x and z for PhysX and Jolt. */
    double position[3];
    double center[3];  /**< Of the box round the ground, in the world. */
    double min_height; /**< Metres. */
    double max_height;
    craton_bool flip_diagonal; /**< Bullet's `flipQuadEdges`, or every PhysX sample's tess flag. */
    uint32_t reserved;
} craton_heightfield;

/** The region from chunk (x, z). An engine that cannot cut cells as the terrain does is refused. */
CRATON_API craton_status craton_terrain_heightfield(const craton_terrain *terrain, int64_t x,
                                                    int64_t z, const craton_region_options *region,
                                                    const craton_heightfield_options *options,
                                                    craton_heightfield *heightfield,
                                                    craton_buffer **heights, craton_error *error);

/** A chunk of a terrain or an endless world, with its vertices' heights. Beside a stitched edge its
 *  cells are not quite the drawn triangles, but it meets its neighbours' heightfields. */
CRATON_API craton_status craton_chunk_heightfield(const craton_chunk *chunk,
                                                  const craton_heightfield_options *options,
                                                  craton_heightfield *heightfield,
                                                  craton_buffer **heights, craton_error *error);

/** It lies as the heightmap's default mesh does, centred on the origin. Give the diagonal that
 *  the mesh was made with. */
CRATON_API craton_status craton_heightmap_heightfield(const craton_heightmap *heightmap,
                                                      craton_diagonal diagonal,
                                                      const craton_heightfield_options *options,
                                                      craton_heightfield *heightfield,
                                                      craton_buffer **heights, craton_error *error);

#endif
