/** Houses, trees and props. Each is a small scene, with its colliders, that stands on y = 0 at the
 *  origin and faces +z. Colours are sRGB, as 0xRRGGBB. */
#ifndef CRATON_PREFABS_H
#define CRATON_PREFABS_H

#include "scene.h"

/** The colours that houses draw from. A count of 0, like a NULL palette, takes the built-in ones:
 *  plaster tones for walls, and red, brown and slate for roofs. */
typedef struct craton_palette {
    const uint32_t *wall_colors;
    size_t wall_color_count;
    const uint32_t *roof_colors;
    size_t roof_color_count;
} craton_palette;

/** The seed picks each pair's value between its two, and each feature by its chance from 0 to 1. */
typedef struct craton_house_options {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t seed;
    double width[2];       /**< Along x, across the front. */
    double depth[2];       /**< A wing lies within the same width and depth. */
    double wall_height[2]; /**< From 3.7 there is a second storey. */
    double roof_height[2]; /**< From the top of the walls to the ridge. */
    double eaves;
    double plinth; /**< How far the stone base goes below y = 0, to take up a slope. */

    double hipped;
    double wing;
    double timber;
    double chimney;
    double lit; /**< The chance that its windows glow. */

    double wall_gloss;
    double roof_gloss;
    double window_glow;
} craton_house_options;

CRATON_API void craton_house_options_init(craton_house_options *options, size_t size);
CRATON_API const craton_option_table *craton_house_options_table(void);
CRATON_API craton_status craton_prefab_house(craton_context *context, const craton_palette *palette,
                                             const craton_house_options *options,
                                             craton_scene **scene, craton_error *error);

typedef int32_t craton_tree_type;
enum { CRATON_TREE_PINE = 0, CRATON_TREE_ROUND = 1 };

typedef struct craton_tree_options {
    uint32_t struct_size;
    craton_tree_type type;
    uint64_t seed;
    double height[2]; /**< The seed picks between the two. */
} craton_tree_options;

CRATON_API void craton_tree_options_init(craton_tree_options *options, size_t size);
CRATON_API const craton_option_table *craton_tree_options_table(void);

/** Its collider is a capsule round the trunk. */
CRATON_API craton_status craton_prefab_tree(craton_context *context,
                                            const craton_tree_options *options,
                                            craton_scene **scene, craton_error *error);

typedef struct craton_rock_options {
    uint32_t struct_size;
    uint32_t color;
    uint64_t seed;
    double radius;
} craton_rock_options;

CRATON_API void craton_rock_options_init(craton_rock_options *options, size_t size);
CRATON_API const craton_option_table *craton_rock_options_table(void);
CRATON_API craton_status craton_prefab_rock(craton_context *context,
                                            const craton_rock_options *options,
                                            craton_scene **scene, craton_error *error);

typedef struct craton_grass_tuft_options {
    uint32_t struct_size;
    uint32_t color;
    uint64_t seed;
    double height; /**< Of its tallest blade. */
    int32_t blades;
    uint32_t reserved;
} craton_grass_tuft_options;

CRATON_API void craton_grass_tuft_options_init(craton_grass_tuft_options *options, size_t size);
CRATON_API const craton_option_table *craton_grass_tuft_options_table(void);

/** Four triangles a blade, and no collider. */
CRATON_API craton_status craton_prefab_grass_tuft(craton_context *context,
                                                  const craton_grass_tuft_options *options,
                                                  craton_scene **scene, craton_error *error);

typedef struct craton_lamp_post_options {
    uint32_t struct_size;
    uint32_t color; /**< Of its light. */
    double height;
    double intensity; /**< Candela. At 0 it is out, and has no light. */
} craton_lamp_post_options;

CRATON_API void craton_lamp_post_options_init(craton_lamp_post_options *options, size_t size);
CRATON_API const craton_option_table *craton_lamp_post_options_table(void);
CRATON_API craton_status craton_prefab_lamp_post(craton_context *context,
                                                 const craton_lamp_post_options *options,
                                                 craton_scene **scene, craton_error *error);

typedef struct craton_well_options {
    uint32_t struct_size;
    uint32_t roof_color;
    uint64_t seed;
    double radius;
} craton_well_options;

CRATON_API void craton_well_options_init(craton_well_options *options, size_t size);
CRATON_API const craton_option_table *craton_well_options_table(void);
CRATON_API craton_status craton_prefab_well(craton_context *context,
                                            const craton_well_options *options,
                                            craton_scene **scene, craton_error *error);

typedef struct craton_stall_options {
    uint32_t struct_size;
    uint32_t color; /**< Of the stripes on its awning. */
    uint64_t seed;
    double width;
} craton_stall_options;

CRATON_API void craton_stall_options_init(craton_stall_options *options, size_t size);
CRATON_API const craton_option_table *craton_stall_options_table(void);
CRATON_API craton_status craton_prefab_stall(craton_context *context,
                                             const craton_stall_options *options,
                                             craton_scene **scene, craton_error *error);

typedef struct craton_fence_options {
    uint32_t struct_size;
    uint32_t color;
    uint64_t seed;
    double length; /**< Along x, with its middle at the origin. */
    double height;
} craton_fence_options;

CRATON_API void craton_fence_options_init(craton_fence_options *options, size_t size);
CRATON_API const craton_option_table *craton_fence_options_table(void);
CRATON_API craton_status craton_prefab_fence(craton_context *context,
                                             const craton_fence_options *options,
                                             craton_scene **scene, craton_error *error);

typedef int32_t craton_ground_pattern;
enum {
    CRATON_GROUND_PLAIN = 0,
    CRATON_GROUND_CHECKERED = 1, /**< Faint squares, which show a walker's speed. */
    CRATON_GROUND_MEADOW = 2     /**< Soft patches of lusher and drier grass. */
};

typedef struct craton_prefab_ground_options {
    uint32_t struct_size;
    uint32_t color;
    uint64_t seed;
    double width;     /**< Of the square. */
    double cell_size; /**< Roughly, of a check or a patch. At most 1,024 fit along a side. */
    craton_ground_pattern pattern;
    uint32_t reserved;
} craton_prefab_ground_options;

CRATON_API void craton_prefab_ground_options_init(craton_prefab_ground_options *options,
                                                  size_t size);
CRATON_API const craton_option_table *craton_prefab_ground_options_table(void);
CRATON_API craton_status craton_prefab_ground(craton_context *context,
                                              const craton_prefab_ground_options *options,
                                              craton_scene **scene, craton_error *error);

#endif
