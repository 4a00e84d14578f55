/* One whole road of an endless world. */
#ifndef CR_ENDLESS_ROADS_ROAD_H
#define CR_ENDLESS_ROADS_ROAD_H

#include "geometry/rect.h"
#include "raster/features.h"
#include "roads/params.h"

/* Coarser LODs have no earthworks, `road_mask` or meshes of roads, and so route none. */
enum { CR_LAST_ROAD_LOD = 1 };

/* Metres from a road's edge, beyond which it changes no ground. */
#define CR_ROADSIDE 24.0

/* A finite world's default standard. */
static inline cr_road_params cr_endless_road_params(uint64_t seed)
{
    return (cr_road_params){
        .seed = seed, .width = 4.5, .max_grade = 0.12, .grid_step = 10, .waypoint_spacing = 2.5};
}

typedef struct cr_endless_road {
    craton_road_info info;
    cr_vec2 origin; /* In world metres. */
    cr_rect bounds; /* Of its surface and its earthworks, in world metres. */
    /* Itself and its bridges, from its origin. An end at a village's gate is 0: `info` says which
     * village that is. */
    cr_features features;
    const uint64_t *bridge_ids;
    const uint8_t *joints; /* A cr_road_joint for each waypoint. */
    uint64_t leads_to[2];  /* At a junction, the village that the other road goes on to, or 0. */
} cr_endless_road;

/* In world metres. */
static inline cr_vec2 cr_road_point(const cr_endless_road *road, size_t index)
{
    return cr_vec2_step(road->origin, cr_vec2_xz(road->features.road_points[index].position), 1);
}

#endif
