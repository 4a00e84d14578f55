/* Encoding PNG, and what its reader shares with that. */
#ifndef CR_IO_PNG_H
#define CR_IO_PNG_H

#include "core/buffer.h"

#define CR_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum { CR_PNG_SIGNATURE_SIZE = 8, CR_PNG_CHUNK_OVERHEAD = 12, CR_BEST_DEFLATE_RATIO = 1032 };

typedef struct cr_picture {
    const void *pixels; /* Top row first, with no padding. uint8_t, or uint16_t for 16 bits. */
    uint32_t width;
    uint32_t height;
    uint32_t channels; /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA. */
    uint32_t bits;     /* 8 or 16. */
} cr_picture;

/* The same bytes on every machine and at every thread count. */
craton_status cr_png_encode(craton_context *context, cr_picture picture, craton_buffer **png,
                            craton_error *error);

/* Unpacks a deflate stream with no header, and says whether it gave exactly `size` bytes. */
bool cr_inflate(const void *packed, size_t packed_size, void *bytes, size_t size);

typedef struct cr_crc_table {
    uint32_t entries[4][256];
} cr_crc_table;

void cr_crc_table_init(cr_crc_table *table);
uint32_t cr_crc32(const cr_crc_table *table, const uint8_t *bytes, size_t size);

#endif
