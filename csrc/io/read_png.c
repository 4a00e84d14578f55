/* What stb_image leaves unchecked in a PNG: checksums, the end, and whether the size is likely. */
#include "io/png.h"
#include "io/readers.h"

#include <string.h>

enum { HEADER_SIZE = 13, FULL_PALETTE = 3 * 256, INDEXED = 3 };

typedef struct png_outline {
    const uint8_t *header;
    const uint8_t *palette; /* The chunk's start. */
    uint64_t compressed_size;
} png_outline;

static craton_status walk_chunks(cr_reading *file, png_outline *png, craton_error *error)
{
    cr_crc_table crc;
    cr_crc_table_init(&crc);
    for (size_t at = CR_PNG_SIGNATURE_SIZE; file->size - at >= CR_PNG_CHUNK_OVERHEAD;) {
        const uint8_t *chunk = file->bytes + at;
        size_t size = cr_big_endian(chunk, 4);
        if (size > file->size - at - CR_PNG_CHUNK_OVERHEAD)
            break;
        bool is_critical = !(chunk[4] & 0x20);
        if (is_critical &&
            cr_crc32(&crc, chunk + 4, size + 4) != cr_big_endian(chunk + 8 + size, 4))
            return CR_FAIL(error, CRATON_ERROR_FORMAT,
                           "the PNG is damaged (the chunk at byte %zu fails its checksum)", at);
        if (!png->header && (memcmp(chunk + 4, "IHDR", 4) != 0 || size != HEADER_SIZE))
            return CR_FAIL(error, CRATON_ERROR_FORMAT, "the PNG is damaged (it has no header)");
        if (!png->header) {
            png->header = chunk + 8;
            CR_TRY(cr_reading_set_size(file, cr_big_endian(png->header, 4),
                                       cr_big_endian(png->header + 4, 4), error));
        }
        if (memcmp(chunk + 4, "PLTE", 4) == 0)
            png->palette = chunk;
        else if (memcmp(chunk + 4, "IDAT", 4) == 0)
            png->compressed_size += size;
        else if (memcmp(chunk + 4, "IEND", 4) == 0)
            return CRATON_OK;
        at += size + CR_PNG_CHUNK_OVERHEAD;
    }
    return CR_FAIL(error, CRATON_ERROR_FORMAT, "the PNG is cut off after %zu bytes", file->size);
}

/* An index past a short palette would show stb_image's unset memory. This makes it black. */
static craton_status pad_palette(cr_reading *file, const uint8_t *chunk, craton_error *error)
{
    size_t size = cr_big_endian(chunk, 4);
    if (size >= FULL_PALETTE || size == 0 || size % 3 != 0)
        return CRATON_OK;
    size_t start = (size_t)(chunk - file->bytes);
    size_t end = start + 8 + size;
    uint8_t *copy = cr_scratch_zeros(&file->work, file->size + FULL_PALETTE - size, 1, error);
    if (!copy)
        return CRATON_ERROR_MEMORY;
    memcpy(copy, file->bytes, end);
    memcpy(copy + start + 8 + FULL_PALETTE, file->bytes + end, file->size - end);
    copy[start + 2] = FULL_PALETTE / 256;
    copy[start + 3] = FULL_PALETTE % 256;
    file->bytes = copy;
    file->size += FULL_PALETTE - size;
    return CRATON_OK;
}

craton_status cr_read_png(cr_reading *file, craton_error *error)
{
    png_outline png = {0};
    CR_TRY(walk_chunks(file, &png, error));
    uint64_t width = file->samples.width;
    uint64_t height = file->samples.height;
    uint32_t bits = png.header[8];
    uint32_t color_type = png.header[9];
    uint32_t channels = color_type == INDEXED ? 1 : 1 + (color_type & 2) + (color_type >> 2 & 1);
    if (bits < 8 && channels > 1)
        return CR_FAIL(error, CRATON_ERROR_FORMAT, "the PNG is damaged (bad bit depth)");
    if (width * height * channels * bits / 8 > png.compressed_size * CR_BEST_DEFLATE_RATIO)
        return CR_FAIL(error, CRATON_ERROR_FORMAT,
                       "the PNG is cut off or damaged: it has too little data for %u x %u pixels",
                       file->samples.width, file->samples.height);
    if (color_type == INDEXED && png.palette)
        CR_TRY(pad_palette(file, png.palette, error));
    uint64_t largest_block = 16 * (width + 1) * height + 2 * (uint64_t)file->size + (1 << 16);
    return cr_decode_with_stb(file, "PNG", bits, largest_block, error);
}
