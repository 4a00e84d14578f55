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
    CRATON_RAW_HGT = 3,  /**< An SRTM tile: big-endian int16 metres. */
    CRATON_RAW_R8 = 4    /**< uint8, read as 0 to 1. */
};

/** How a colour picture holds its heights. With the last two, a transparent pixel is a void and a
 *  lossy file is refused. */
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

typedef int32_t craton_height_unit;
enum {
    CRATON_HEIGHT_UNIT_AUTO = 0, /**< The file's own, or else metres. */
    CRATON_HEIGHT_UNIT_M = 1,
    CRATON_HEIGHT_UNIT_FT = 2,   /**< 0.3048 m */
    CRATON_HEIGHT_UNIT_US_FT = 3 /**< The US survey foot, 1200 / 3937 m */
};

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
    /** One more stored value that marks a void, or CRATON_AUTO. Where neither this nor a file of
     *  elevations names one, -9999 and -32767 do. */
    double nodata;
    craton_height_unit height_unit; /**< Of the file's heights. They come out in metres. */
    uint32_t reserved;
} craton_heightmap_read_options;

CRATON_API void craton_heightmap_read_options_init(craton_heightmap_read_options *options,
                                                   size_t size);
CRATON_API const craton_option_table *craton_heightmap_read_options_table(void);

/** Reads PNG, JPEG, PGM, R8, R16 or RAW, R32, float32 NPY, SRTM HGT or ESRI ASC. Pictures, R8 and
 *  R16 give 0 to 1, and the rest their heights as stored. What `craton_heightmap_save` or
 *  `craton_world_save` wrote comes back as it was, from the note or the manifest beside it.
 *  Voids are filled smoothly from their surroundings. */
CRATON_API craton_status craton_heightmap_read(craton_context *context, const char *path,
                                               const craton_heightmap_read_options *options,
                                               craton_heightmap **heightmap, craton_error *error);

/** The same from memory. `name` may be NULL, and stands for the file's name. No note is read. */
CRATON_API craton_status craton_heightmap_decode(craton_context *context, const void *bytes,
                                                 size_t size, const char *name,
                                                 const craton_heightmap_read_options *options,
                                                 craton_heightmap **heightmap, craton_error *error);

/** How many of a file's first bytes decide its format. */
#define CRATON_FORMAT_BYTES 4096

/** Names the format of a file that starts with `bytes`: "PNG", "JPEG", "PGM", "ASC", "R8", "R16",
 *  "R32", "HGT" or "NPY"; or, for another library to decode, "TIFF", "EXR", "BMP", "TGA" or "WEBP".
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
    /** 1 to 4. A second or a fourth is alpha, whose 0 marks a void in elevations. */
    uint32_t channels;
    craton_sample_type type;
    craton_byte_order byte_order;
    craton_bool has_nodata;
    double nodata;
    double full_scale;        /**< The sample that is read as 1. With 0, heights are as stored. */
    double spacing[2];        /**< Metres along x and z, or 0 if unknown. */
    double latitude;          /**< Degrees north, of the middle row. Needed with `in_degrees`. */
    craton_bool in_degrees;   /**< The spacing is in degrees of longitude and latitude. */
    craton_bool is_elevation; /**< As `craton_heightmap_is_elevation` says. */
    /** A height is `scale` * sample + `offset`, in units of `unit` metres. 0 counts as 1 for both
     *  `scale` and `unit`. */
    double scale;
    double offset;
    double unit;
    craton_bool is_lossy; /**< Compressed as JPEG is, so the colours are not exact. */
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
 *  `range`, unless NULL, gets the heights that the samples 0 and 65535 stand for.
 *  "<path>.json" records whatever the format cannot: the range, the size, the spacing and the
 * voids. If that is needed and another program's file has the name, nothing is written. */
CRATON_API craton_status craton_heightmap_save(const craton_heightmap *heightmap, const char *path,
                                               double *range, craton_error *error);

#endif
