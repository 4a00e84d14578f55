/** Ray-traced pictures of a mesh or a scene, which need no GPU. */
#ifndef CRATON_RENDER_H
#define CRATON_RENDER_H

#include "scene.h"

/** Without a `position`, the camera stands back until everything fits the frame. */
typedef struct craton_render_options {
    uint32_t struct_size;
    int32_t width; /**< Pixels. */
    int32_t height;
    int32_t samples;    /**< Rays from the eye for each pixel. */
    double position[3]; /**< Of the eye, or CRATON_AUTO in all three. */
    double target[3];   /**< What it looks at, or CRATON_AUTO in all three for the middle. */
    double azimuth;     /**< Where an automatic camera stands: radians clockwise from north. */
    double elevation;   /**< Its radians above the horizon. */
    /** Radians from the picture's top to its bottom. CRATON_AUTO is 0.9 with a `position`, and 0.6
     *  without. */
    double fov;
    double zoom;     /**< Magnifies the middle of the picture. */
    double exposure; /**< Multiplies all light. */
} craton_render_options;

CRATON_API void craton_render_options_init(craton_render_options *options, size_t size);
CRATON_API const craton_option_table *craton_render_options_table(void);

/** `pixels` gets sRGB bytes, red, green and blue, from the top row down. A NULL `environment` is
 *  noon. Fog left as its preset has it is stretched to suit a large subject. */
CRATON_API craton_status craton_mesh_render(const craton_mesh *mesh,
                                            const craton_render_options *options,
                                            const craton_environment_options *environment,
                                            craton_buffer **pixels, craton_error *error);

/** The same, but a NULL `environment` is the scene's own. */
CRATON_API craton_status craton_scene_render(const craton_scene *scene,
                                             const craton_render_options *options,
                                             const craton_environment_options *environment,
                                             craton_buffer **pixels, craton_error *error);

#endif
