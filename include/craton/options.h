/** Option tables: the name, type, default and range of every member of every options struct.
 *
 *  Each struct `craton_x_options` starts with its `struct_size` and comes with two functions.
 *  `craton_x_options_init(&options, sizeof options)` writes the defaults, and never more bytes than
 *  it is told. `craton_x_options_table()` describes the struct to bindings and editors.
 *  Wherever options are taken, NULL means the defaults.
 *
 *  Text, lists and handles are empty by default. A call only reads them, and copies or
 *  retains what it keeps.
 *
 *  Types may be added. A binding should pass over a row whose type it does not know, and leave that
 *  member as `_init` wrote it. Every type that is not numeric has a `count` of 0, so a loop over a
 *  row's elements passes over it already. */
#ifndef CRATON_OPTIONS_H
#define CRATON_OPTIONS_H

#include "base.h"

/** The value of an optional `double` option that has been left for the library to work out. */
#define CRATON_AUTO (-1.7976931348623157e308)

/** The value of an optional seed that has been left to follow from the world's. */
#define CRATON_INHERIT_SEED 0xffffffffffffffffU

typedef int32_t craton_option_type;
enum {
    CRATON_OPTION_BOOL = 0,   /**< craton_bool */
    CRATON_OPTION_INT = 1,    /**< int32_t */
    CRATON_OPTION_DOUBLE = 2, /**< double */
    CRATON_OPTION_SEED = 3,   /**< uint64_t */
    CRATON_OPTION_CHOICE = 4, /**< int32_t, an index into `choices` */
    CRATON_OPTION_COLOR = 5,  /**< uint32_t, sRGB as 0xRRGGBB */

    CRATON_OPTION_TEXT = 6,       /**< const char *, in UTF-8 */
    CRATON_OPTION_NUMBERS = 7,    /**< craton_list */
    CRATON_OPTION_POINTS = 8,     /**< craton_list, with x and z for each */
    CRATON_OPTION_OUTLINE = 9,    /**< Three or more points in a ring that does not cross itself */
    CRATON_OPTION_FIELD = 10,     /**< const craton_field * */
    CRATON_OPTION_HEIGHTMAP = 11, /**< const craton_heightmap * */
    CRATON_OPTION_STYLE = 12,     /**< const craton_style * */
    CRATON_OPTION_GUIDES = 13,    /**< const craton_guides * */
    CRATON_OPTION_RINGS = 14,     /**< craton_rings */
    CRATON_OPTION_MASK = 15,      /**< const craton_heightmap *, of values from 0 to 1 */
    CRATON_OPTION_MODEL = 16,     /**< const craton_buffer *, of a GLB file */
    CRATON_OPTION_STYLES = 17     /**< craton_styles */
};

typedef struct craton_list {
    const double *values;
    size_t count; /**< Of numbers or of points, as the option's type says. */
} craton_list;

typedef struct craton_rings {
    const craton_list *outlines;
    size_t count;
} craton_rings;

struct craton_style;

typedef struct craton_styles {
    const struct craton_style *const *items;
    size_t count;
} craton_styles;

typedef struct craton_option {
    /** One for each element. For text or a list, the first is its most bytes or items instead. */
    double defaults[4];
    double min; /**< Both ends of the range are allowed. In a list, it holds for each number. */
    double max;
    craton_option_type type;
    uint32_t offset;      /**< Bytes from the start of the struct. */
    uint32_t count;       /**< Elements: 1, up to 4 for an array, or 0 if it is not numeric. */
    craton_bool optional; /**< The default lies outside the range and means "not given". */
    const char *name;
    const char *const *choices; /**< `max` + 1 names for a choice, otherwise NULL. */
} craton_option;

typedef struct craton_option_table {
    uint32_t size; /**< Of the struct that it describes. */
    uint32_t count;
    const char *name;
    const craton_option *options;
} craton_option_table;

/** Sets a numeric option by name, checking its range. One value fills a whole array. Any other
 *  type is set by assigning its member. */
CRATON_API craton_status craton_options_set(const craton_option_table *table, void *options,
                                            const char *name, const double *values, size_t count,
                                            craton_error *error);

/** Sets a choice by its name in any case, a colour from "#rrggbb", "#rgb" or a CSS colour name,
 *  or a seed from text as `craton_seed_parse` reads it. */
CRATON_API craton_status craton_options_set_text(const craton_option_table *table, void *options,
                                                 const char *name, const char *text,
                                                 craton_error *error);

/** Reads a colour's text as sRGB 0xRRGGBB. */
CRATON_API craton_status craton_color_parse(const char *text, uint32_t *color, craton_error *error);

/** Turns sRGB 0xRRGGBB into the three linear values that meshes store. */
CRATON_API void craton_color_to_linear(uint32_t color, float *linear);

#endif
