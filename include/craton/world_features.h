/** What a world's arrays hold: its rivers, lakes, villages and roads, and the values of its maps.
 */
#ifndef CRATON_WORLD_FEATURES_H
#define CRATON_WORLD_FEATURES_H

#include "base.h"

/** A point of a river or a road. */
typedef struct craton_waypoint {
    float position[3]; /**< On the water's or the road's surface. */
    float width;
} craton_waypoint;

/** A level rectangle that a building stands on. */
typedef struct craton_plot {
    float position[3]; /**< Of its middle. */
    float yaw;         /**< Radians about y. At 0 its front faces +z. */
    float width;       /**< Across the front. */
    float depth;
    uint32_t village;
    uint32_t kind;
} craton_plot;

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
    CRATON_RIVER_ENDS_IN_RIVER = 3,
    CRATON_RIVER_ENDS_IN_WASH = 4 /**< Only a wash does. */
};

/** A river's surface never rises, and a river comes after the one that it joins. A wash is a
 *  dry stream bed, which has the same record, with its points on its floor. */
typedef struct craton_river {
    uint32_t first_point; /**< In CRATON_WORLD_RIVER_POINTS. */
    uint32_t point_count; /**< At least 2. */
    craton_river_end end;
    int32_t into;    /**< The index of the lake, river or wash that it ends in, or -1. */
    int32_t out_of;  /**< The index of the lake that it drains, or -1 if it rises at a spring. */
    float catchment; /**< Square metres that drain through its mouth. */
} craton_river;

typedef struct craton_lake {
    float position[3]; /**< On the surface, over the deepest sample. */
    float depth;       /**< There. */
    float area;        /**< Square metres. */
} craton_lake;

/** With `craton_river`, these make the rivers a graph. An index is -1 where there is none. Rivers
 *  are linked only to rivers, and washes to washes, in the order of their indices. */
typedef struct craton_river_info {
    uint64_t id;          /**< As a `craton_place`'s, though a river is no place. */
    int32_t confluence;   /**< Which of the points of the river or wash that it joins it ends on. */
    int32_t first_inflow; /**< Its first tributary. */
    int32_t next_inflow;  /**< The next that ends in the same river or lake. */
    uint32_t reserved;
    /** UTF-8, and empty for a wash. The reaches of one river above and below a lake share it. */
    char name[128];
} craton_river_info;

typedef struct craton_lake_info {
    uint64_t id;          /**< That of its `craton_place`. */
    int32_t outflow;      /**< The first river that drains it. */
    int32_t first_inflow; /**< The first that ends in it. */
    char name[128];
} craton_lake_info;

typedef int32_t craton_biome;
enum {
    CRATON_BIOME_SEA_BED = 0, /**< Under lakes too. */
    CRATON_BIOME_BEACH = 1,
    CRATON_BIOME_MARSH = 2,
    CRATON_BIOME_MEADOW = 3,
    CRATON_BIOME_HEATH = 4,
    CRATON_BIOME_BROADLEAF = 5,
    CRATON_BIOME_CONIFER = 6,
    CRATON_BIOME_ALPINE = 7,
    CRATON_BIOME_SCREE = 8,
    CRATON_BIOME_ROCK = 9,
    CRATON_BIOME_SNOW = 10
};
#define CRATON_BIOME_COUNT 11

/** The order of the bytes in `CRATON_WORLD_WEIGHTS`. */
typedef int32_t craton_texture;
enum {
    CRATON_TEXTURE_GRASS = 0,
    CRATON_TEXTURE_HEATH = 1,
    CRATON_TEXTURE_FOREST = 2,
    CRATON_TEXTURE_ROCK = 3,
    CRATON_TEXTURE_SAND = 4,
    CRATON_TEXTURE_MUD = 5,
    CRATON_TEXTURE_SCREE = 6,
    CRATON_TEXTURE_SNOW = 7
};
#define CRATON_TEXTURE_COUNT 8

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
enum {
    CRATON_PLOT_HOUSE = 0,
    CRATON_PLOT_CHAPEL = 1, /**< Or whatever the style has for a landmark. */
    CRATON_PLOT_INN = 2,
    CRATON_PLOT_MILL = 3,
    /** Its ground is not levelled. Its front is on the shore, at its `position`'s height, and the
     *  rest is over water. */
    CRATON_PLOT_DOCK = 4
};

typedef struct craton_settlement {
    float position[3]; /**< Of the middle of the square, where the well usually stands. */
    float radius;      /**< From there, it holds every plot, lane and gate, but not the fields. */
    uint32_t first_plot;
    uint32_t plot_count;
    uint32_t first_gate;
    uint32_t gate_count; /**< At least two. The first two are the ends of the main street. */
    uint32_t houses;     /**< Its plots of the kind CRATON_PLOT_HOUSE. */
    craton_bool pinned;
    char name[24]; /**< A guide's may be cut short. Its `craton_place` has it whole, and its id. */
} craton_settlement;

/** The open end of a lane, where a road may start. */
typedef struct craton_gate {
    float position[3];  /**< On the ground. */
    float direction[2]; /**< x and z, of unit length, out of the village. */
    float width;        /**< Of the lane. */
    uint32_t village;
} craton_gate;

/** In place of a village, for a road's end that lies on a waypoint of another road. Unless guides
 *  changed the roads, that is an earlier one. Roads that cross share a waypoint too. */
#define CRATON_JUNCTION 4294967295
/** Only guides make the next two: an end that leads nowhere, and one on the edge of a site. */
#define CRATON_FREE_END 4294967294
#define CRATON_SITE_END 4294967293

typedef struct craton_road {
    uint32_t first_point; /**< In CRATON_WORLD_ROAD_POINTS. */
    uint32_t point_count;
    uint32_t start; /**< The village at whose gate it starts, or one of the three values above. */
    uint32_t end;
    float length; /**< On the map. */
} craton_road;

/** More about the `craton_road` with the same index. */
typedef struct craton_road_info {
    uint64_t id;          /**< Where a road is cut, each piece after the first has its own. */
    uint64_t start_place; /**< The id of the village or site at that end, or 0. */
    uint64_t end_place;
    double width;
    double max_grade;
    char name[128]; /**< It may be empty. */
} craton_road_info;

/** A straight stretch of a road, whose waypoints are on its deck. */
typedef struct craton_bridge {
    float start[3]; /**< Where the deck meets the road. */
    float end[3];
    float width; /**< Between the parapets. */
    uint32_t road;
    uint32_t first_point; /**< The waypoint at `start`, in CRATON_WORLD_ROAD_POINTS. */
    uint32_t point_count;
} craton_bridge;

/** The bits of the map CRATON_WORLD_FIXED_GROUND, which guides set. */
typedef int32_t craton_fixed_ground;
enum {
    CRATON_GROUND_KEPT_LEVEL = 1, /**< No later stage changes its height, or floods it. */
    CRATON_GROUND_KEPT_CLEAR = 2, /**< No later stage builds or plants on it. */
    CRATON_GROUND_FLATTENED = 4,  /**< A brush made it level, and a village may stand on it. */
    CRATON_GROUND_DRAWN_SEA = 8   /**< Below sea level it is sea, even if land encloses it. */
};

/** Ground that a guide keeps for something of the designer's own. */
typedef struct craton_site {
    uint64_t id;
    float position[3]; /**< On the ground, where its model stands. */
    float radius;      /**< From there, it holds the whole site. */
    float yaw;
    uint32_t first_point; /**< In CRATON_WORLD_SITE_POINTS. */
    uint32_t point_count; /**< 0 for a disc. */
    uint32_t guide;       /**< Its index in the world's guides. */
    craton_bool is_flat;
    craton_bool wants_road;
} craton_site;

/** The first plants of the temperate style, of which the trees come first. */
typedef int32_t craton_species;
enum {
    CRATON_SPECIES_OAK = 0,
    CRATON_SPECIES_BEECH = 1,
    CRATON_SPECIES_BIRCH = 2,
    CRATON_SPECIES_WILLOW = 3,
    CRATON_SPECIES_SPRUCE = 4,
    CRATON_SPECIES_PINE = 5,
    CRATON_SPECIES_BUSH = 6,
    CRATON_SPECIES_GORSE = 7,
    CRATON_SPECIES_REEDS = 8,
    CRATON_SPECIES_BOULDER = 9,
    CRATON_SPECIES_OUTCROP = 10
};
#define CRATON_SPECIES_COUNT 11

#endif
