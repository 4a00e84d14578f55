/* What others ask of the dungeon stage. */
#ifndef CR_WORLD_DUNGEON_H
#define CR_WORLD_DUNGEON_H

#include "props/dungeon_entrance.h"
#include "world/dungeon_site.h"

/* With the style's look, or one of its models. */
cr_entrance cr_styled_entrance(const craton_style *style, craton_plot plot, uint64_t seed);

/* Its level's extent and its option `max_grade`. The world must have the stage. */
cr_level_extent cr_dungeon_extent(const craton_world *world);
double cr_dungeon_walk_grade(const craton_world *world);

/* For a running stage after the dungeon's: gives it an entrance that can be walked to from `start`.
 * It has none of its own afterwards if the entrance was pinned, or if there is no such place. */
craton_status cr_move_entrance(craton_world *world, const cr_walkable *walkable, cr_vec2 start,
                               craton_error *error);

#endif
