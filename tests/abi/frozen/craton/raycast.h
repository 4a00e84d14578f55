/** Ray casts and ground heights, against a mesh or a scene. */
#ifndef CRATON_RAYCAST_H
#define CRATON_RAYCAST_H

#include "scene.h"

/** A snapshot of triangles, sorted for fast casts. It keeps no tie to its source: after changing
 *  that, make another. Any number of threads may cast against one. */
typedef struct craton_raycaster craton_raycaster;

CRATON_API craton_status craton_raycaster_from_mesh(const craton_mesh *mesh,
                                                    craton_raycaster **raycaster,
                                                    craton_error *error);

/** A mesh that several nodes or instances show is stored once. */
CRATON_API craton_status craton_raycaster_from_scene(const craton_scene *scene,
                                                     craton_raycaster **raycaster,
                                                     craton_error *error);

CRATON_API void craton_raycaster_retain(craton_raycaster *raycaster);
CRATON_API void craton_raycaster_release(craton_raycaster *raycaster);

typedef struct craton_raycast_options {
    uint32_t struct_size;
    craton_bool cull_back_faces;
    double max_distance; /**< Metres, or CRATON_AUTO for no limit. */
} craton_raycast_options;

CRATON_API void craton_raycast_options_init(craton_raycast_options *options, size_t size);
CRATON_API const craton_option_table *craton_raycast_options_table(void);

/** A miss has an infinite distance, NaN for its point and normal, and -1 for the rest. */
typedef struct craton_hit {
    double distance; /**< Metres from the ray's origin. */
    double point[3];
    double normal[3]; /**< Of the triangle's front face, whichever side was hit. */
    int64_t triangle; /**< Within its mesh. */
    int64_t node;     /**< 0 against a mesh. */
    int64_t instance; /**< 0 where the node has no instances. */
} craton_hit;

/** Finds the nearest hit of each ray. `origins` (within 1e18) and `directions` (of any length
 *  but 0) hold x, y, z for each. No ray slips between triangles of a mesh that share an edge. Of
 *  hits at one distance, that of the earliest node, instance and triangle is given. */
CRATON_API craton_status craton_raycaster_cast(const craton_raycaster *raycaster,
                                               const double *origins, const double *directions,
                                               size_t count, const craton_raycast_options *options,
                                               craton_hit *hits, craton_error *error);

/** The y of the highest surface at each (x, z), or NaN where there is none. */
CRATON_API craton_status craton_raycaster_heights_at(const craton_raycaster *raycaster,
                                                     const double *x, const double *z, size_t count,
                                                     double *heights, craton_error *error);

#endif
