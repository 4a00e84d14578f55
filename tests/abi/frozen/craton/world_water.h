/** The water of a world: its sea, lakes and rivers. docs/world-water.md describes the method. */
#ifndef CRATON_WORLD_WATER_H
#define CRATON_WORLD_WATER_H

#include "world.h"

/** What lies at a sample of CRATON_WORLD_WATER. A river marks the samples under it, and where it is
 *  narrower than a cell those nearest to it, so that it is never broken.
 *
 *  CRATON_WORLD_WATER_DISTANCE is 0 at all of those. In a world with no water it is everywhere the
 *  map's diagonal, and CRATON_WORLD_WATER_LEVEL the lowest height. */
typedef int32_t craton_water_kind;
enum { CRATON_WATER_NONE = 0, CRATON_WATER_SEA = 1, CRATON_WATER_LAKE = 2, CRATON_WATER_RIVER = 3 };

typedef int32_t craton_river_end;
enum {
    CRATON_RIVER_ENDS_AT_EDGE = 0,
    CRATON_RIVER_ENDS_IN_SEA = 1,
    CRATON_RIVER_ENDS_IN_LAKE = 2,
    CRATON_RIVER_ENDS_IN_RIVER = 3
};

/** A river's surface never rises, and a river comes after the one that it joins. */
typedef struct craton_river {
    uint32_t first_point; /**< In CRATON_WORLD_RIVER_POINTS. */
    uint32_t point_count; /**< At least 2. */
    craton_river_end end;
    int32_t into;    /**< The index of the lake or river that it ends in, or -1. */
    int32_t out_of;  /**< The index of the lake that it drains, or -1 if it rises at a spring. */
    float catchment; /**< Square metres that drain through its mouth. */
} craton_river;

typedef struct craton_lake {
    float position[3]; /**< On the surface, over the deepest sample. */
    float depth;       /**< There. */
    float area;        /**< Square metres. */
} craton_lake;

typedef struct craton_water_options {
    uint32_t struct_size;
    craton_bool rivers;
    /** The most lakes to keep, largest first. Other hollows are filled. -1 suits the map. */
    int32_t lakes;
    craton_bool breach; /**< Whether large rivers cut through low dams. */
    double catchment;   /**< Square metres that drain to a spring. CRATON_AUTO suits the map. */
    double river_width; /**< Scales every river's width. */
    double meander;     /**< 0 follows the valley's floor, and 2 winds widely across it. */
    double lake_depth;  /**< Metres. A shallower hollow holds no lake. */
    double lake_area;   /**< Square metres. Nor does a smaller one. CRATON_AUTO suits the map. */
} craton_water_options;

CRATON_API void craton_water_options_init(craton_water_options *options, size_t size);
CRATON_API const craton_option_table *craton_water_options_table(void);

/** Gives a new world with water, and with the rivers' beds cut into its ground. */
CRATON_API craton_status craton_world_add_water(const craton_world *world,
                                                const craton_water_options *options,
                                                craton_world **result, craton_error *error);

#endif
