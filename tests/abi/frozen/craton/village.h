/** A whole village on level ground, with its well at the origin. Nothing in it overlaps. */
#ifndef CRATON_VILLAGE_H
#define CRATON_VILLAGE_H

#include "prefabs.h"

#define CRATON_MAX_HOUSES 100000

typedef int32_t craton_village_layout;
enum {
    CRATON_VILLAGE_RINGS = 0, /**< Round a square, which every door faces. */
    CRATON_VILLAGE_STREET = 1 /**< Along both sides of a street that runs east and west. */
};

typedef struct craton_house_ring {
    double radius; /**< From the well to the middle of each house. */
    uint32_t houses;
    uint32_t reserved;
} craton_house_ring;

typedef struct craton_village_options {
    uint32_t struct_size;
    craton_village_layout layout;
    uint64_t seed;
    int32_t houses; /**< -1 means 30, or as many as the given rings hold. */
    int32_t lamps;
    int32_t stalls;
    int32_t trees;

    /** Radians that a house may lie round from its place on a ring, up to a quarter of the way to
     *  the next one's. */
    double angle_jitter;
    double radius_jitter; /**< Metres that it may lie in or out. Along a street, a third of that. */
    double lamp_radius;   /**< From the well. The square is a little wider. */

    /** The trees' least and greatest distance from the well, or from the street. CRATON_AUTO is 9
     *  and 36 beyond the outermost ring (48 and 75 for 30 houses), or 20 and 47 from the street. */
    double belt[2];
    double pines; /**< Their share of the trees. */
    double tree_height[2];
    double gardens; /**< The share of houses that get a garden, where there is room for one. */
    /** The width of the ground. CRATON_AUTO is 160, or as much more as the village needs. */
    double ground;

    craton_bool well;
    craton_ground_pattern ground_pattern;
    craton_time_of_day environment;
    uint32_t reserved;
} craton_village_options;

CRATON_API void craton_village_options_init(craton_village_options *options, size_t size);
CRATON_API const craton_option_table *craton_village_options_table(void);

/** Every house is made from `house` and `palette`, with a seed of its own. `rings` are filled in
 *  order. Without them, ring n holds 5 n houses at 13 n metres, for as many rings as it takes.
 *  What cannot be placed is an error that says what, and where. */
CRATON_API craton_status craton_village(craton_context *context, const craton_palette *palette,
                                        const craton_house_ring *rings, size_t ring_count,
                                        const craton_village_options *options,
                                        const craton_house_options *house, craton_scene **scene,
                                        craton_error *error);

#endif
