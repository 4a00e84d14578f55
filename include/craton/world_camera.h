/** Where to stand to see a world: for `craton_scene_render`, a menu's backdrop or a first frame. */
#ifndef CRATON_WORLD_CAMERA_H
#define CRATON_WORLD_CAMERA_H

#include "world.h"

typedef int32_t craton_world_view;
enum {
    CRATON_VIEW_AIR = 0,     /**< The whole country. */
    CRATON_VIEW_VILLAGE = 1, /**< One village from above. It is an error if there is none. */
    CRATON_VIEW_STREET = 2,  /**< One village from eye height, or else open ground. */
    CRATON_VIEW_SUMMIT = 3   /**< From just over the trees of the highest ground. */
};

typedef struct craton_world_camera_options {
    uint32_t struct_size;
    craton_world_view view;
    /** The side to look from, in radians clockwise from north. CRATON_AUTO picks a good one. */
    double azimuth;
    double aspect;   /**< The picture's width over its height. */
    int32_t village; /**< Its index, or -1 for the largest. Only two views read it. */
    uint32_t reserved;
} craton_world_camera_options;

CRATON_API void craton_world_camera_options_init(craton_world_camera_options *options, size_t size);
CRATON_API const craton_option_table *craton_world_camera_options_table(void);

/** The members of `craton_render_options` with the same names. Up is +y. */
typedef struct craton_camera {
    double position[3];
    double target[3]; /**< 100 metres ahead. */
    double fov;       /**< Radians from the picture's top to its bottom. */
} craton_camera;

/** Only the view of a street reads `scene`, for its sun and for what stands in the way. Pass the
 *  world's scene if you have it; with NULL it is made for the call. */
CRATON_API craton_status craton_world_camera(const craton_world *world, const craton_scene *scene,
                                             const craton_world_camera_options *options,
                                             craton_camera *camera, craton_error *error);

#endif
