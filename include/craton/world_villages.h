/** The villages of a world, on gentle, dry ground near water. docs/world-villages.md has more. */
#ifndef CRATON_WORLD_VILLAGES_H
#define CRATON_WORLD_VILLAGES_H

#include "world.h"

#define CRATON_MAX_VILLAGES 64

/** The values of the map CRATON_WORLD_LAND_USE. */
typedef int32_t craton_land_use;
enum {
    CRATON_LAND_USE_WILD = 0,
    CRATON_LAND_USE_GREEN = 1, /**< Yards, verges and pasture. */
    CRATON_LAND_USE_FIELD = 2,
    CRATON_LAND_USE_LANE = 3, /**< The square too. */
    CRATON_LAND_USE_PLOT = 4  /**< Every corner of each cell that a building touches. */
};

/** The `kind` of a village's `craton_plot`. */
typedef int32_t craton_plot_kind;
enum { CRATON_PLOT_HOUSE = 0, CRATON_PLOT_CHAPEL = 1 };

typedef struct craton_settlement {
    float position[3]; /**< Of the well, in the middle of the square. */
    float radius;      /**< From there, it holds every plot, lane and gate, but not the fields. */
    uint32_t first_plot;
    uint32_t plot_count;
    uint32_t first_gate;
    uint32_t gate_count; /**< At least two. The first two are the ends of the main street. */
    uint32_t houses;     /**< Its plots, without the chapel. */
    craton_bool pinned;
    char name[24];
} craton_settlement;

/** The end of a lane, where a road may start. */
typedef struct craton_gate {
    float position[3];  /**< On the ground. */
    float direction[2]; /**< x and z, of unit length, out of the village. */
    float width;        /**< Of the lane. */
    uint32_t village;
} craton_gate;

typedef struct craton_villages_options {
    uint32_t struct_size;
    int32_t count; /**< Pinned ones included. -1 is as many as suit the land. */
    /** In the smallest village and in the largest. 0 is 8 and 40, or what the ground allows. */
    int32_t houses[2];
    /** The least metres between two wells. CRATON_AUTO adapts to the land. Pins ignore it. */
    double spacing;
    double max_grade; /**< Rise over run of the steepest ground that is built on. */
    double fields;    /**< Scales the farmland round each village. 0 is none. */
    int32_t lights;   /**< How many lamps in each village cast light. The others only glow. */
    uint32_t reserved;
} craton_villages_options;

CRATON_API void craton_villages_options_init(craton_villages_options *options, size_t size);
CRATON_API const craton_option_table *craton_villages_options_table(void);

/** `pins` has x and z for each of `pin_count` villages, which come first. One on ground that cannot
 *  be built on is moved or left out, with a warning. One beyond the map's edge is an error.
 *  It warns if fewer than `count` fit, or than CRATON_AUTO stands for. */
CRATON_API craton_status craton_world_add_villages(const craton_world *world, const double *pins,
                                                   size_t pin_count,
                                                   const craton_villages_options *options,
                                                   craton_world **result, craton_error *error);

#endif
