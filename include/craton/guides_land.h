/** Guides that shape the land. Heights are metres above the sea, or above y = 0 on land that has no
 *  sea of its own. docs/guides.md gives each one's tolerance and reach. */
#ifndef CRATON_GUIDES_LAND_H
#define CRATON_GUIDES_LAND_H

#include "field.h"
#include "guides.h"
#include "heightmap.h"
#include "terrain_edits.h"

/** All of these without `add` are together the map's land, and the rest is sea. It has a natural
 *  coast and low hills, or the relief of a `shape` that the landform's options name. On your own
 * field or heightmap, each is added to the land that is there. */
typedef struct craton_land_guide_options {
    uint32_t struct_size;
    craton_bool add; /**< Adds to the land that is there, and changes nothing far away. */
    /** Of its highest ground. CRATON_AUTO gives hills, or without `add` the landform's `peak`. */
    double height;
    double roughness; /**< Scales the coast's headlands and coves, from 0 to 2. */
    const char *name;
    double size[2]; /**< From here on, its area, as guides.h describes. */
    double center[2];
    craton_list outline;
    craton_rings holes;
    const craton_heightmap *mask;
    const craton_field *field;
} craton_land_guide_options;

CRATON_API void craton_land_guide_options_init(craton_land_guide_options *options, size_t size);
CRATON_API const craton_option_table *craton_land_guide_options_table(void);

/** Turns land into sea. A world with no sea gets one, 2 m below its lowest ground. */
typedef struct craton_sea_guide_options {
    uint32_t struct_size;
    uint32_t reserved;
    double roughness; /**< Scales the coast's headlands and coves, from 0 to 2. */
    const char *name;
    double size[2]; /**< From here on, its area, as guides.h describes. */
    double center[2];
    craton_list outline;
    craton_rings holes;
    const craton_heightmap *mask;
    const craton_field *field;
} craton_sea_guide_options;

CRATON_API void craton_sea_guide_options_init(craton_sea_guide_options *options, size_t size);
CRATON_API const craton_option_table *craton_sea_guide_options_table(void);

/** An eroded ridge with its crest along a line. Its summit is one of the world's places. */
typedef struct craton_ridge_guide_options {
    uint32_t struct_size;
    uint32_t reserved;
    double height; /**< Of its summit. CRATON_AUTO suits the land. */
    double width;  /**< From foot to foot. CRATON_AUTO suits its height. */
    double id;
    craton_list points;
    craton_list heights; /**< In place of `height`: the crest's at each point. */
    const char *name;
} craton_ridge_guide_options;

CRATON_API void craton_ridge_guide_options_init(craton_ridge_guide_options *options, size_t size);
CRATON_API const craton_option_table *craton_ridge_guide_options_table(void);

/** An eroded mountain. Ground that is higher than its summit is lowered. */
typedef struct craton_peak_guide_options {
    uint32_t struct_size;
    uint32_t reserved;
    double at[2];
    double height; /**< CRATON_AUTO suits the land. */
    double radius; /**< Of its foot. CRATON_AUTO suits its height. */
    double id;
    const char *name;
} craton_peak_guide_options;

CRATON_API void craton_peak_guide_options_init(craton_peak_guide_options *options, size_t size);
CRATON_API const craton_option_table *craton_peak_guide_options_table(void);

/** A terrain's brush, with the members of `craton_brush_options`, so its `height` is a y. Later
 * stages keep what it digs or makes level. */
typedef struct craton_brush_guide_options {
    uint32_t struct_size;
    craton_brush brush;
    double radius;
    double amount;
    double height;
    double hardness;
    double strength;
    craton_list points; /**< It makes a stroke at each. */
    const char *name;
} craton_brush_guide_options;

CRATON_API void craton_brush_guide_options_init(craton_brush_guide_options *options, size_t size);
CRATON_API const craton_option_table *craton_brush_guide_options_table(void);

#endif
