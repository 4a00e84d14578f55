/* The nodes of villages and sites, on the finished ground. */
#ifndef CR_ENDLESS_VILLAGES_SCENE_H
#define CR_ENDLESS_VILLAGES_SCENE_H

#include "craton/scene.h"
#include "endless/window.h"

/* Adds the groups "sites" and "villages" as a finite world has them, unless they are empty, in
 * metres from `origin`. A building or an instance is the window's if its foot lies from its first
 * sample up to its last, and a triangle of lanes, fields or hedges if its middle does. Coarser LODs
 * have less, and past CR_LAST_VILLAGE_LOD nothing. */
craton_status cr_add_endless_villages(cr_query *query, cr_window window, cr_vec2 origin,
                                      craton_scene *scene);

#endif
