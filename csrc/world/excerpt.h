/* What a world has besides, if no stages made it and it is a square out of an endless one. Its
 * features are whole, so they may reach past its map, and lead to others that it lacks. */
#ifndef CR_WORLD_EXCERPT_H
#define CR_WORLD_EXCERPT_H

#include "core/json_writer.h"
#include "core/recipe.h"
#include "craton/world_places.h"
#include "geometry/footprint.h"

/* The ids of what a river ends in and drains, or 0. */
typedef struct cr_river_links {
    uint64_t into, out_of;
} cr_river_links;

typedef struct cr_excerpt {
    cr_vec2 origin; /* Of its middle, in the endless world. */
    const craton_style *const *styles;
    size_t style_count;
    const cr_river_links *river_links; /* For each river. */
    const craton_place *marks;         /* What its map shows by a sign. */
    size_t mark_count;
    const cr_footprint *strokes; /* Rough roads and rivers, which only its map shows. */
    size_t stroke_count;

    const void *source; /* For the functions. */
    craton_status (*make_scene)(const void *source, craton_scene **scene, craton_error *error);
    craton_status (*list_places)(const craton_world *world, cr_list *places, craton_error *error);
    void (*put_seed)(const void *source, cr_json_writer *json);
    craton_status (*to_recipe)(const void *source, const cr_recipe_folder *folder,
                               craton_buffer **json, craton_error *error);
} cr_excerpt;

#endif
