/** Endless grass: a fixed number of blades in a square that stays centred on the player. Those left
 *  behind move ahead, and the rest are not touched. A blade depends only on where it is.
 *  One thread at a time. */
#ifndef CRATON_GRASS_H
#define CRATON_GRASS_H

#include "scatter.h"
#include "terrain.h"

typedef struct craton_grass craton_grass;

typedef struct craton_grass_options {
    uint32_t struct_size;
    int32_t count;
    double radius; /**< Metres from the player to each side of the square. */
    int32_t lod;   /**< Of the triangles that it stands on. */
    uint32_t reserved;
} craton_grass_options;

CRATON_API void craton_grass_options_init(craton_grass_options *options, size_t size);
CRATON_API const craton_option_table *craton_grass_options_table(void);

/** A blade that the density or the limits leave out keeps its place in the array, shrunk to a scale
 *  of 1e-6. So does every blade until the first update. */
CRATON_API craton_status craton_grass_create(craton_terrain *terrain, const craton_field *density,
                                             const craton_grass_options *options,
                                             const craton_scatter_options *placing,
                                             craton_grass **grass, craton_error *error);
CRATON_API void craton_grass_retain(craton_grass *grass);
CRATON_API void craton_grass_release(craton_grass *grass);

/** Centres it on (x, z), and takes up any edits to the ground. Only the first call allocates.
 *  After a failure, the next call changes every blade. */
CRATON_API craton_status craton_grass_update(craton_grass *grass, double x, double z,
                                             craton_error *error);

/** Packed `craton_instance`s. It is always the same buffer. */
CRATON_API craton_buffer *craton_grass_instances(const craton_grass *grass);

/** x, y and z, which the instances are relative to. It moves when the player is over 1,024 m from
 *  it along x or z, and then every blade counts as changed. */
CRATON_API const double *craton_grass_origin(const craton_grass *grass);

/** The uint32_t indices of the blades that the last update changed, rising, are the first
 *  `craton_grass_changed_count` in this buffer. */
CRATON_API craton_buffer *craton_grass_changed(const craton_grass *grass);
CRATON_API size_t craton_grass_changed_count(const craton_grass *grass);

#endif
