/** Shared blocks of bytes. Retain the buffer behind an array and the array stays valid, whatever
 *  happens to the heightmap or mesh that it came from. */
#ifndef CRATON_BUFFER_H
#define CRATON_BUFFER_H

#include "context.h"

typedef struct craton_buffer craton_buffer;

/** Makes `size` bytes of unset memory, aligned to 64. */
CRATON_API craton_status craton_buffer_create(craton_context *context, size_t size,
                                              craton_buffer **buffer, craton_error *error);
CRATON_API void craton_buffer_retain(craton_buffer *buffer);
CRATON_API void craton_buffer_release(craton_buffer *buffer);

/** The bytes never move. A zero byte follows those of a buffer that holds text. */
CRATON_API void *craton_buffer_data(const craton_buffer *buffer);
CRATON_API size_t craton_buffer_size(const craton_buffer *buffer);

#endif
