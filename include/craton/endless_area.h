/** A square of an endless world: its features, its maps, its scene and pictures of it.
 *
 *  An area makes each part when that is first asked for, and any number of threads may ask.
 *  Features are in world metres, and have the same bits in every area. Scenes and cameras are in
 *  metres from its origin, which keeps floats exact however far out it lies. */
#ifndef CRATON_ENDLESS_AREA_H
#define CRATON_ENDLESS_AREA_H

#include "endless.h"
#include "render.h"
#include "world_camera.h"
#include "world_navigation.h"
#include "world_places.h"
#include "world_preview.h"

/** Metres along the side of an area that lists its features. */
#define CRATON_MAX_AREA_FEATURES_SIZE 64000

typedef struct craton_area craton_area;

typedef struct craton_area_options {
    uint32_t struct_size;
    /** The most samples along a side. They are 3 m apart on the true ground, and that is doubled
     *  until they fit, up to 768 m. Coarser ground has less on it, but lists the same features. */
    int32_t resolution;
    double center[2]; /**< x and z. */
    double size;      /**< Metres along a side. */
} craton_area_options;

CRATON_API void craton_area_options_init(craton_area_options *options, size_t size);
CRATON_API const craton_option_table *craton_area_options_table(void);

/** Makes nothing yet, so it is quick. It retains the world. */
CRATON_API craton_status craton_endless_world_area(const craton_endless_world *world,
                                                   const craton_area_options *options,
                                                   craton_area **area, craton_error *error);
CRATON_API void craton_area_retain(const craton_area *area);
CRATON_API void craton_area_release(const craton_area *area);

/** Its samples, which cover the square and a few cells more. */
typedef struct craton_area_grid {
    double origin[3]; /**< The middle one, at y = 0. */
    double spacing;
    uint32_t resolution; /**< Along each side. */
    uint32_t reserved;
} craton_area_grid;

CRATON_API const craton_area_grid *craton_area_get_grid(const craton_area *area);

/** A new heightmap of its ground. */
CRATON_API craton_status craton_area_heightmap(const craton_area *area,
                                               craton_heightmap **heightmap, craton_error *error);

/** One of a finite world's maps of water, biomes, land use, roads, colours and forest, or the
 * plants of its scene, or their species. Release it, and do not write to it. */
CRATON_API craton_status craton_area_buffer(const craton_area *area, craton_world_array array,
                                            craton_buffer **buffer, craton_error *error);

/* Features. Each list has those that touch the square, whole, in the order of their ids. */

typedef struct craton_area_waypoint {
    double position[3]; /**< On the water's or the road's surface. */
    double width;
} craton_area_waypoint;

/** A reach: a river between two confluences, or a piece of that. Its surface never rises. */
typedef struct craton_area_river {
    uint64_t id;
    uint64_t into;   /**< The id of the reach or lake that it ends in, or 0 at sea. */
    uint64_t out_of; /**< The id of the lake that it drains, or 0. */
    double catchment;
    double length;
    uint32_t first_point; /**< In CRATON_AREA_RIVER_POINTS. */
    uint32_t point_count;
    craton_river_end end;
    craton_bool is_dry; /**< A wash, which only some styles have. */
    char name[128];
} craton_area_river;

typedef struct craton_area_lake {
    uint64_t id;
    double position[3]; /**< On the surface, over deep water. */
    double depth;       /**< There. */
    double area;
    char name[128];
} craton_area_lake;

/** These three are as `craton_settlement`, `craton_plot` and `craton_gate`. */
typedef struct craton_area_village {
    uint64_t id;
    double position[3];
    double radius;
    uint32_t first_plot;
    uint32_t plot_count;
    uint32_t first_gate;
    uint32_t gate_count;
    uint32_t houses;
    craton_bool pinned;
    char name[128];
} craton_area_village;

typedef struct craton_area_plot {
    double position[3];
    float yaw;
    float width;
    float depth;
    uint32_t kind;
    uint64_t village; /**< Its id. */
} craton_area_plot;

typedef struct craton_area_gate {
    double position[3];
    float direction[2];
    float width;
    uint32_t reserved;
    uint64_t village;
} craton_area_gate;

typedef struct craton_area_road {
    craton_road_info info;
    /** An end is 0 at a village, or else CRATON_JUNCTION, CRATON_FREE_END or CRATON_SITE_END. */
    uint32_t start;
    uint32_t end;
    uint32_t first_point; /**< In CRATON_AREA_ROAD_POINTS. */
    uint32_t point_count;
    double length;
} craton_area_road;

typedef struct craton_area_bridge {
    uint64_t id;
    uint64_t road; /**< Its id. */
    double start[3];
    double end[3];
    double width;
    uint32_t first_point; /**< Among that road's own. */
    uint32_t point_count;
} craton_area_bridge;

typedef int32_t craton_area_array;
enum {
    CRATON_AREA_RIVERS = 0,
    CRATON_AREA_RIVER_POINTS = 1, /**< `craton_area_waypoint`s. */
    CRATON_AREA_LAKES = 2,
    CRATON_AREA_VILLAGES = 3,
    CRATON_AREA_PLOTS = 4,
    CRATON_AREA_GATES = 5,
    CRATON_AREA_ROADS = 6,
    CRATON_AREA_ROAD_POINTS = 7, /**< `craton_area_waypoint`s. */
    CRATON_AREA_BRIDGES = 8,
    CRATON_AREA_PLACES = 9 /**< `craton_place`s, which lie in the square. */
};

/** Packed structs of the array's name. Release them, and do not write to them. */
CRATON_API craton_status craton_area_features(const craton_area *area, craton_area_array array,
                                              craton_buffer **items, craton_error *error);

/* The rest are as a finite world's functions of the same names. */

CRATON_API craton_status craton_area_preview(const craton_area *area,
                                             const craton_world_preview_options *options,
                                             uint32_t *width, uint32_t *height,
                                             craton_buffer **pixels, craton_error *error);

/** The light is that of the style at its middle. */
CRATON_API craton_status craton_area_environment(const craton_area *area, craton_time_of_day time,
                                                 craton_environment_options *options,
                                                 craton_error *error);

/** Where two areas of one spacing meet, so do their scenes, with no crack. */
CRATON_API craton_status craton_area_scene(const craton_area *area, craton_scene **scene,
                                           craton_error *error);

/** A `village` indexes CRATON_AREA_VILLAGES, and -1 is the largest near the middle. */
CRATON_API craton_status craton_area_camera(const craton_area *area,
                                            const craton_world_camera_options *options,
                                            craton_camera *camera, craton_error *error);

/** As `craton_scene_render`, but from a `position` the land goes on to the horizon. `scene` is the
 *  area's own with any edits. With NULL only what is in view is made, and the ground near a low eye
 *  is the true ground, however coarse the area is. */
CRATON_API craton_status craton_area_render(const craton_area *area, const craton_scene *scene,
                                            const craton_render_options *options,
                                            const craton_environment_options *environment,
                                            craton_buffer **pixels, craton_error *error);

/** Only an area on the true ground has one. Its window and its origin are in world metres. */
CRATON_API craton_status craton_area_walkability(const craton_area *area, const craton_scene *scene,
                                                 const craton_walkability_options *options,
                                                 craton_walkability *map, craton_buffer **costs,
                                                 craton_error *error);

#endif
