/** Guides for what covers the ground, the dungeon and the spawn point. */
#ifndef CRATON_GUIDES_COVER_H
#define CRATON_GUIDES_COVER_H

#include "field.h"
#include "guides.h"
#include "heightmap.h"

/** A biome, or the density of plants, over an area. Later paints cover earlier ones.
 *
 *  `name` is one of the style's biomes or plants, or a word that any style knows: "forest", "open"
 *  (no woods), "trees", "undergrowth", "rocks" or "plants" (all three). A name that is both a
 *  biome's and a plant's is the plant's if it has a density; "biome:" or "plant:" before it settles
 *  that. A field may read the site's inputs, and its noise keeps its own seed. */
typedef struct craton_paint_guide_options {
    uint32_t struct_size;
    uint32_t reserved;
    /** Scales how many there are, of a biome's plants too. Over 1, a species is also planted where
     *  its rule has none. CRATON_AUTO is a closed stand of a species, 2 for a group, and else 1. */
    double density;
    /** The most metres by which the edge strays from the drawn one. CRATON_AUTO is a quarter of the
     *  area's radius, up to 40, and 0 for a field. */
    double roughness;
    /** Metres over which the edge of an outline or a mask breaks up into patches. With CRATON_AUTO
     *  an outline's is narrow, and a mask's greys are used. */
    double softness;
    const char *name;
    const char *fallback; /**< Stands for `name` under a style that lacks it. May be NULL. */
    double size[2];       /**< From here on, its area, as guides.h describes. */
    double center[2];
    craton_list outline;
    craton_rings holes;
    const craton_heightmap *mask;
    const craton_field *field;
} craton_paint_guide_options;

CRATON_API void craton_paint_guide_options_init(craton_paint_guide_options *options, size_t size);
CRATON_API const craton_option_table *craton_paint_guide_options_table(void);

/** The dungeon's entrance. Plants and props give way to it. Where the ground is wet, built on or
 *  steep, it moves to the nearest place that will do, with a warning. */
typedef struct craton_dungeon_guide_options {
    uint32_t struct_size;
    craton_bool approximate; /**< It may move by 60 m with no warning. */
    double at[2];
    double yaw; /**< The way that its door faces. CRATON_AUTO is downhill. */
} craton_dungeon_guide_options;

CRATON_API void craton_dungeon_guide_options_init(craton_dungeon_guide_options *options,
                                                  size_t size);
CRATON_API const craton_option_table *craton_dungeon_guide_options_table(void);

/** Where the player starts. Plants give way to it. In water, on a cliff or in something solid, it
 *  moves to the nearest place that will do, with a warning. */
typedef struct craton_spawn_guide_options {
    uint32_t struct_size;
    craton_bool approximate; /**< It may move by 60 m with no warning. */
    double at[2];
    double yaw; /**< CRATON_AUTO faces the nearest village. */
} craton_spawn_guide_options;

CRATON_API void craton_spawn_guide_options_init(craton_spawn_guide_options *options, size_t size);
CRATON_API const craton_option_table *craton_spawn_guide_options_table(void);

#endif
