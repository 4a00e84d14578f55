/* The nodes of dungeons' entrances. */
#ifndef CR_ENDLESS_PLACES_SCENE_H
#define CR_ENDLESS_PLACES_SCENE_H

#include "craton/scene.h"
#include "endless/window.h"

/* Adds the group "dungeon", unless it is empty, with an "entrance" for each whose middle is the
 * window's, in metres from `origin`. LODs that have no roads have none. */
craton_status cr_add_endless_entrances(cr_query *query, cr_window window, cr_vec2 origin,
                                       craton_scene *scene);

#endif
