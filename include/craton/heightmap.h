/** Heightmaps: finite ground, as a row-major array of heights whose row 0 is the north edge.
 *  Threads may read one heightmap together; a call that changes one needs it to itself. */
#ifndef CRATON_HEIGHTMAP_H
#define CRATON_HEIGHTMAP_H

#include "buffer.h"

typedef struct craton_heightmap craton_heightmap;

/** Copies `width` * `height` finite heights, or makes level ground at 0 if `heights` is NULL.
 *  The spacings are the metres between samples. */
CRATON_API craton_status craton_heightmap_create(craton_context *context, const float *heights,
                                                 uint32_t width, uint32_t height, double spacing_x,
                                                 double spacing_z, craton_heightmap **heightmap,
                                                 craton_error *error);
CRATON_API void craton_heightmap_retain(craton_heightmap *heightmap);
CRATON_API void craton_heightmap_release(craton_heightmap *heightmap);

CRATON_API uint32_t craton_heightmap_width(const craton_heightmap *heightmap);
CRATON_API uint32_t craton_heightmap_height(const craton_heightmap *heightmap);
CRATON_API double craton_heightmap_spacing_x(const craton_heightmap *heightmap);
CRATON_API double craton_heightmap_spacing_z(const craton_heightmap *heightmap);

/** One float for each sample, `[z][x]`. They may be written in place. */
CRATON_API craton_buffer *craton_heightmap_heights(const craton_heightmap *heightmap);

/** One byte for each sample: 1 where the source had no data and the height was filled in.
 *  NULL if there were no such samples. */
CRATON_API craton_buffer *craton_heightmap_voids(const craton_heightmap *heightmap);

#endif
