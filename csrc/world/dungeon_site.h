/* Choosing the place for a dungeon's entrance. */
#ifndef CR_WORLD_DUNGEON_SITE_H
#define CR_WORLD_DUNGEON_SITE_H

#include "raster/clearance.h"
#include "raster/walkability.h"
#include "world/world.h"

/* In metres. The level's start lies straight below the entrance. */
typedef struct cr_level_extent {
    cr_vec2 start; /* From its north-west corner. */
    cr_vec2 size;
} cr_level_extent;

/* What the level covers. */
static inline cr_rect cr_level_area(cr_level_extent level, cr_vec2 entrance)
{
    cr_vec2 corner = cr_vec2_sub(entrance, level.start);
    return (cr_rect){corner.x, corner.z, corner.x + level.size.x, corner.z + level.size.z};
}

typedef struct cr_entrance_search {
    cr_level_extent level;
    uint64_t seed;
    cr_features features;
    cr_clearance clearance;
    cr_clearance rough_clearance; /* Places are scored on this: see world/rough_roads.h. */
} cr_entrance_search;

/* That the entrance must be a walk from a place, and at least `min_distance` metres from it. */
typedef struct cr_walk_constraint {
    const cr_walkable *walkable;
    cr_vec2 from;
    double min_distance;
} cr_walk_constraint;

/* `world` is the dungeon stage's. The search's memory is `work`'s. */
craton_status cr_entrance_search_begin(const craton_world *world, cr_level_extent level,
                                       cr_scratch *work, cr_entrance_search *search,
                                       craton_error *error);

/* The best place on the map. `walk` may be NULL. */
craton_status cr_choose_entrance_site(const cr_entrance_search *search,
                                      const cr_walk_constraint *walk, cr_vec2 *at, bool *is_found,
                                      craton_error *error);

/* Moves `*at` to the nearest place that will do, if it is not one. False if there is none. */
bool cr_find_entrance_site_near(const cr_entrance_search *search, cr_vec2 *at);

/* Its door faces downhill. */
craton_plot cr_entrance_plot_on(const cr_raster *raster, cr_vec2 at);
craton_plot cr_entrance_plot(const craton_world *world, cr_vec2 at);

#endif
