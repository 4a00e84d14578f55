/** A style's colours, textures and plants on a terrain, by the rules of an endless world. */
#ifndef CRATON_TERRAIN_COVER_H
#define CRATON_TERRAIN_COVER_H

#include "scene.h"
#include "style.h"
#include "terrain.h"

/** The coarsest LOD of a cover, and the most of its cells along a chunk's side. */
#define CRATON_MAX_COVER_LOD 8
#define CRATON_MAX_COVER_CELLS 512

typedef struct craton_cover craton_cover;

typedef struct craton_cover_options {
    uint32_t struct_size;
    craton_bool sea; /**< Whether ground at or below `base` is under the sea. */
    uint64_t seed;
    double base;  /**< The y from which the style counts heights. */
    double scale; /**< The tree line and the snow line suit land 600 m high, times this. */
    const craton_style *style; /**< NULL is temperate. */
} craton_cover_options;

CRATON_API void craton_cover_options_init(craton_cover_options *options, size_t size);
CRATON_API const craton_option_table *craton_cover_options_table(void);

/** It retains the terrain, and keeps up to 64 MiB of what it has read from it, so make another
 *  after an edit. Threads may share one. */
CRATON_API craton_status craton_cover_create(craton_terrain *terrain,
                                             const craton_cover_options *options,
                                             craton_cover **cover, craton_error *error);
CRATON_API void craton_cover_retain(const craton_cover *cover);
CRATON_API void craton_cover_release(const craton_cover *cover);

/** A scene in metres from the chunk's origin. Its "ground" is a copy of the chunk's mesh in the
 *  style's colours, and its "forests" stand on those triangles.
 *
 *  The rules read the terrain every 3 m times 2 to the power of `lod`. As in an endless world, LOD
 * 0 has every plant and its collider, LODs 0 and 1 have textures, and past LOD 2 woods are colour.
 */
CRATON_API craton_status craton_cover_chunk(const craton_cover *cover, const craton_chunk *chunk,
                                            uint32_t lod, craton_scene **scene,
                                            craton_error *error);

#endif
