/* A village as plain data, seen from above. Places are metres from the origin of the raster that it
 * was laid out on. It holds no meshes: those are made from it later, on the finished ground. */
#ifndef CR_SETTLEMENT_LAYOUT_H
#define CR_SETTLEMENT_LAYOUT_H

#include "core/list.h"
#include "core/map.h"
#include "geometry/occupancy.h"
#include "geometry/vec2.h"
#include "style/buildings.h"
#include "style/fixtures.h"
#include "style/villages.h"

/* Metres between a lane's points. */
#define CR_LANE_STEP 4.0

/* A lane that leaves the square starts this many metres inside it. */
#define CR_SQUARE_OVERLAP 1.0

enum {
    CR_MAIN_STREET_ARMS = 2, /* The first lanes. */
    CR_MAX_LANES_WITH_HOUSES = 12,
    /* A green's ring and the path to its well, and a track to the mill and to each dock. */
    CR_MAX_LANES = CR_MAX_LANES_WITH_HOUSES + 3 + CR_MAX_DOCKS,
    CR_MAX_LANE_POINTS = 120
};

typedef enum cr_lane_role {
    CR_LANE_RING,   /* Round a green. */
    CR_LANE_STREET, /* It leaves the square. */
    CR_LANE_SIDE,   /* It leaves the main street. */
    CR_LANE_TRACK,  /* Straight to one thing, and with no houses. */
    CR_LANE_ROLES
} cr_lane_role;

typedef struct cr_village_lane {
    cr_vec2 points[CR_MAX_LANE_POINTS];
    double heights[CR_MAX_LANE_POINTS];
    size_t count;    /* 0 for one that got no house. */
    size_t used;     /* The last point that a house or another lane needs. */
    size_t parent;   /* The arm of the main street that a side lane leaves, */
    size_t junction; /* and at which of its points. */
    double start;    /* Metres from the well to its first point. */
    double width;
    cr_lane_role role;
    craton_bool has_gate;    /* Its end is open for a road. Otherwise it is at a door. */
    craton_bool is_drawn;    /* Its line was given, so it keeps its length, */
    craton_bool is_dead_end; /* and this says whether a house is to close it. */
} cr_village_lane;

typedef struct cr_building {
    cr_shape2 plot;
    double level;
    cr_vec2 street;            /* Where the path from its door leads. */
    bool ends_lane;            /* That place is a lane's end. */
    double door_x, door_inset; /* Its design's. */
    cr_building_role role;
    uint32_t design; /* Among those of its `cr_village_set`. */
    uint32_t number; /* Among its village's buildings of that role. It lasts when others go. */
    bool is_removed; /* It holds its ground until `cr_drop_removed_buildings`. */
} cr_building;

typedef struct cr_fixture {
    cr_fixture_kind kind;
    cr_vec2 at;
    double yaw;
    double scale;
} cr_fixture;

/* A field or a vegetable bed. Its rows run from the first towards the second. */
typedef struct cr_parcel {
    cr_vec2 corners[4];
    int32_t crop; /* Among the style's. */
} cr_parcel;

typedef struct cr_border {
    cr_vec2 from;
    cr_vec2 to;
    int32_t kind; /* Among the style's borders. */
} cr_border;

typedef struct cr_village_layout {
    const craton_style *style; /* Borrowed, with `form`. */
    const cr_village_form *form;
    uint64_t seed;
    cr_vec2 center;       /* Of the square, where the well stands. */
    double level;         /* Of the square. */
    double square_radius; /* Or that of its green. */
    double radius;        /* From the centre, it holds every plot and lane. */
    double bank_width;    /* More metres than usual, over which its earthworks fade. */
    cr_vec2 well;         /* The centre, unless it was moved. */
    bool has_well;
    uint32_t houses;
    uint32_t removed_houses; /* Besides those. */
    bool was_harbour;        /* It was planned with a dock. */
    cr_village_lane lanes[CR_MAX_LANES];
    size_t lane_count;
    cr_list buildings; /* cr_building */
    cr_list fixtures;  /* cr_fixture */
    cr_list parcels;   /* cr_parcel. Pasture has none, since nothing is drawn on it. */
    cr_list borders;   /* cr_border */
    cr_occupancy taken;
    size_t lane_claims; /* So many of the first shapes of `taken` are the lanes'. */
    size_t plan_claims; /* So many were there when it was settled, or 0 until then. */
    cr_map levelled;    /* From a sample to the bits of the float that it must become. */
    bool is_directed;   /* settlement/directed.h laid it out, so others make way for it. */

    /* For whoever asked for the village to set. */
    uint64_t id;
    char name[CRATON_MAX_STYLE_NAME_BYTES + 1];
    bool pinned;
} cr_village_layout;

/* With nothing in it yet. */
cr_village_layout cr_village_layout_begin(const craton_style *style, const cr_village_form *form,
                                          uint64_t seed, cr_vec2 center, craton_context *context);
void cr_village_layout_release(cr_village_layout *village);

/* Copies a finished one, `by` metres further on, without its claims and its levelled samples.
 * Release the copy even if this fails. */
craton_status cr_copy_village_layout(const cr_village_layout *village, cr_vec2 by,
                                     cr_village_layout *copy, craton_error *error);

/* Of unit length, away from the square. */
cr_vec2 cr_lane_direction(const cr_village_lane *lane, size_t index);

/* The same, at right angles to it. */
static inline cr_vec2 cr_lane_aside(const cr_village_lane *lane, size_t index, bool is_left)
{
    cr_vec2 left = cr_vec2_perpendicular(cr_lane_direction(lane, index));
    return is_left ? left : (cr_vec2){-left.x, -left.z};
}

static inline cr_vec2 cr_lane_end(const cr_village_lane *lane)
{
    return lane->points[lane->count - 1];
}

static inline cr_vec2 cr_lane_end_direction(const cr_village_lane *lane)
{
    return cr_lane_direction(lane, lane->count - 1);
}

static inline cr_shape2 cr_village_square(const cr_village_layout *village)
{
    return cr_disc_at(village->center, village->square_radius);
}

static inline bool cr_is_well_moved(const cr_village_layout *village)
{
    return village->well.x != village->center.x || village->well.z != village->center.z;
}

uint32_t cr_count_buildings(const cr_village_layout *village, cr_building_role role);

/* All of a square, but of a green only the ground round the well. */
cr_shape2 cr_village_paved_center(const cr_village_layout *village);

static inline bool cr_lane_has_houses(const cr_village_lane *lane)
{
    return lane->role == CR_LANE_STREET || lane->role == CR_LANE_SIDE;
}

/* `along` its rows and `across` them, each from 0 to 1. */
static inline cr_vec2 cr_parcel_point(const cr_parcel *parcel, double along, double across)
{
    return cr_vec2_lerp(cr_vec2_lerp(parcel->corners[0], parcel->corners[1], along),
                        cr_vec2_lerp(parcel->corners[3], parcel->corners[2], along), across);
}

static inline double cr_parcel_length(const cr_parcel *parcel)
{
    return cr_vec2_distance(parcel->corners[0], parcel->corners[1]);
}

static inline double cr_parcel_width(const cr_parcel *parcel)
{
    return cr_vec2_distance(parcel->corners[0], parcel->corners[3]);
}

#endif
