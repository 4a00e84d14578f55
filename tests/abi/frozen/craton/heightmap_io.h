/** Heightmaps as files. A file is written under a temporary name and then renamed, so a
 *  failure never damages an older one. Any number of threads may make these calls at once. */
#ifndef CRATON_HEIGHTMAP_IO_H
#define CRATON_HEIGHTMAP_IO_H

#include "heightmap.h"

/** How to read bytes that have no header. */
typedef int32_t craton_raw_format;
enum {
    CRATON_RAW_AUTO = 0, /**< The content decides, and then the name's ending. */
    CRATON_RAW_R16 = 1,  /**< uint16, read as 0 to 1. */
    CRATON_RAW_R32 = 2,  /**< float, as stored. */
    CRATON_RAW_HGT = 3   /**< An SRTM tile: big-endian int16 metres. */
};

/** How a colour picture holds its heights. */
typedef int32_t craton_encoding;
enum {
    CRATON_ENCODING_AUTO = 0, /**< Luminance, with a warning unless the picture is grey. */
    CRATON_ENCODING_RED = 1,
    CRATON_ENCODING_LUMINANCE = 2,  /**< 0.3 R + 0.59 G + 0.11 B */
    CRATON_ENCODING_TERRARIUM = 3,  /**< 256 R + G + B / 256 - 32768 metres */
    CRATON_ENCODING_TERRAIN_RGB = 4 /**< 0.1 (65536 R + 256 G + B) - 10000 metres */
};

typedef int32_t craton_byte_order;
enum { CRATON_LITTLE_ENDIAN = 0, CRATON_BIG_ENDIAN = 1 };

typedef struct craton_heightmap_read_options {
    uint32_t struct_size;
    craton_encoding encoding;
    craton_raw_format format;
    craton_byte_order byte_order; /**< Of R16 and R32. */
    /** Of a headerless file: either gives the other. With neither, it has the size that saving
     *  noted in "<path>.json", or else is square. 0 is not given. A header must agree with them. */
    int32_t width;
    int32_t height;
    double spacing[2]; /**< Metres along x and z. CRATON_AUTO takes the file's own, or else 1. */
    double nodata;     /**< One more stored value that marks a void, or CRATON_AUTO. */
} craton_heightmap_read_options;

CRATON_API void craton_heightmap_read_options_init(craton_heightmap_read_options *options,
                                                   size_t size);
CRATON_API const craton_option_table *craton_heightmap_read_options_table(void);

/** Reads PNG, JPEG, PGM, R16 or RAW, R32, SRTM HGT or ESRI ASC. Pictures and R16 give 0 to 1, and
 *  the rest their heights as stored. Voids are filled smoothly from their surroundings. */
CRATON_API craton_status craton_heightmap_read(craton_context *context, const char *path,
                                               const craton_heightmap_read_options *options,
                                               craton_heightmap **heightmap, craton_error *error);

/** The same from memory. `name` may be NULL, and stands for the file's name. */
CRATON_API craton_status craton_heightmap_decode(craton_context *context, const void *bytes,
                                                 size_t size, const char *name,
                                                 const craton_heightmap_read_options *options,
                                                 craton_heightmap **heightmap, craton_error *error);

/** How many of a file's first bytes decide its format. */
#define CRATON_FORMAT_BYTES 4096

/** Names the format of a file that starts with `bytes`: "PNG", "JPEG", "PGM", "ASC", "R16", "R32"
 *  or "HGT"; or, for another library to decode, "NPY", "TIFF", "EXR", "BMP", "TGA" or "WEBP".
 *  Anything else gives "". `name` may be NULL. */
CRATON_API const char *craton_heightmap_format(const void *bytes, size_t size, const char *name);

typedef int32_t craton_sample_type;
enum {
    CRATON_SAMPLE_UINT8 = 0,
    CRATON_SAMPLE_UINT16 = 1,
    CRATON_SAMPLE_INT16 = 2,
    CRATON_SAMPLE_FLOAT32 = 3
};

/** A decoded file. Zero the struct, then set `struct_size` and what the file says. */
typedef struct craton_samples {
    size_t struct_size;
    const void *data; /**< `[row][column][channel]`, at any alignment. */
    uint32_t width;
    uint32_t height;
    uint32_t channels; /**< 1 to 4. A second or a fourth is alpha, which is ignored. */
    craton_sample_type type;
    craton_byte_order byte_order;
    craton_bool has_nodata;
    double nodata;
    double full_scale;      /**< The sample that is read as 1. With 0, heights are as stored. */
    double spacing[2];      /**< Metres along x and z, or 0 if unknown. */
    double latitude;        /**< Degrees north, of the middle row. Needed with `in_degrees`. */
    craton_bool in_degrees; /**< The spacing is in degrees of longitude and latitude. */
    uint32_t reserved;
} craton_samples;

/** Does the rest of a read for samples that another library decoded: colours, voids and spacing. */
CRATON_API craton_status craton_heightmap_from_samples(craton_context *context,
                                                       const craton_samples *samples,
                                                       const craton_heightmap_read_options *options,
                                                       craton_heightmap **heightmap,
                                                       craton_error *error);

/** Writes the format that the path's ending names: 16-bit `.png`, `.r16` or `.raw`, or float `.r32`
 *  or `.npy`. For 16 bits, heights within 0 to 1 are kept as they are and others are stretched.
 *  `range`, unless NULL, gets the two heights that 0 and 1 stand for when the file is read.
 *  After a stretch, and for headerless files that are not square, "<path>.json" records the range,
 *  the size and the spacing. */
CRATON_API craton_status craton_heightmap_save(const craton_heightmap *heightmap, const char *path,
                                               double *range, craton_error *error);

#endif
