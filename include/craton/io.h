/** Heightmap and picture files. A file is written under a temporary name and then renamed, so a
 *  failure never damages an older one. Any number of threads may make these calls at once. */
#ifndef CRATON_IO_H
#define CRATON_IO_H

#include "heightmap.h"

/** Writes the format that the path's ending names: 16-bit `.png`, `.r16` or `.raw`, or float `.r32`
 *  or `.npy`. For 16 bits, heights within 0 to 1 are kept as they are and others are stretched.
 *  `range`, unless NULL, gets the two heights that 0 and 1 stand for when the file is read.
 *  After a stretch, and for headerless files that are not square, "<path>.json" records the range,
 *  the size and the spacing. */
CRATON_API craton_status craton_heightmap_save(const craton_heightmap *heightmap, const char *path,
                                               double *range, craton_error *error);

/** Makes a PNG of `[row][column][channel]` bytes. `channels` is 1 for grey, 2 for grey and alpha,
 *  3 for RGB or 4 for RGBA. */
CRATON_API craton_status craton_picture_encode(craton_context *context, const uint8_t *pixels,
                                               uint32_t width, uint32_t height, uint32_t channels,
                                               craton_buffer **png, craton_error *error);

/** Writes that PNG to a path that ends in `.png`. */
CRATON_API craton_status craton_picture_save(craton_context *context, const uint8_t *pixels,
                                             uint32_t width, uint32_t height, uint32_t channels,
                                             const char *path, craton_error *error);

#endif
