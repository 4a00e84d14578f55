/* Pieces of ground, with all that stands on them, as one scene. */
#ifndef CR_ENDLESS_AREA_SCENE_H
#define CR_ENDLESS_AREA_SCENE_H

#include "endless/area/area.h"

/* Adds a list of cr_window to a scene that is only for a picture, in metres from `origin`. */
craton_status cr_add_backdrop(const craton_endless_world *world, const cr_list *pieces,
                              cr_vec2 origin, craton_scene *scene, craton_error *error);

#endif
