/** Pictures as PNG files. A failure leaves an older file as it was. Thread safe. */
#ifndef CRATON_PICTURE_IO_H
#define CRATON_PICTURE_IO_H

#include "buffer.h"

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
