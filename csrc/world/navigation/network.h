/* A world's network of roads, lanes and paths. */
#ifndef CR_WORLD_NAVIGATION_NETWORK_H
#define CR_WORLD_NAVIGATION_NETWORK_H

#include "navigation/route.h"
#include "settlement/layout.h"
#include "world/world.h"

/* A new one, for `cr_navigation_free`. `scene` is the world's own, with no edits. */
craton_status cr_world_build_navigation(const craton_world *world, const craton_scene *scene,
                                        cr_navigation **navigation, craton_error *error);

/* The group of a world's scene whose children are the ground's tiles, or CRATON_NO_NODE. */
craton_node cr_ground_group(const craton_scene *scene);

/* A village's ways, with its places' ids. `doors` is a list of uint64_t to work in. */
craton_status cr_add_named_village_ways(cr_ways *ways, const cr_raster *raster,
                                        const cr_solids *solids, const cr_village_layout *village,
                                        cr_list *doors, craton_error *error);

#endif
