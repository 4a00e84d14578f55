/** Roads that join a world's villages, and their bridges. docs/world-roads.md has the method. */
#ifndef CRATON_WORLD_ROADS_H
#define CRATON_WORLD_ROADS_H

#include "world.h"

/** In place of a village, for a road's end that lies on an earlier road. */
#define CRATON_JUNCTION 4294967295

typedef struct craton_road {
    uint32_t first_point; /**< In CRATON_WORLD_ROAD_POINTS. */
    uint32_t point_count;
    uint32_t start; /**< The village at whose gate it starts, or CRATON_JUNCTION. */
    uint32_t end;
    float length; /**< On the map. */
} craton_road;

/** A straight stretch of a road, whose waypoints are on its deck. */
typedef struct craton_bridge {
    float start[3]; /**< Where the deck meets the road. */
    float end[3];
    float width; /**< Between the parapets. */
    uint32_t road;
    uint32_t first_point; /**< The waypoint at `start`, in CRATON_WORLD_ROAD_POINTS. */
    uint32_t point_count;
} craton_bridge;

typedef struct craton_roads_options {
    uint32_t struct_size;
    int32_t loops;    /**< The most roads to add as short cuts, once the villages are joined. */
    double max_grade; /**< Rise over run, anywhere along a road's middle. */
    double width;
} craton_roads_options;

CRATON_API void craton_roads_options_init(craton_roads_options *options, size_t size);
CRATON_API const craton_option_table *craton_roads_options_table(void);

/** Warns of villages on the same land that no road within the limit can join. This stage and the
 *  ground's each give the gates, waypoints and bridges anew, with their heights on its surface. */
CRATON_API craton_status craton_world_add_roads(const craton_world *world,
                                                const craton_roads_options *options,
                                                craton_world **result, craton_error *error);

#endif
