/* A world's sites as places, and as nodes with their models. */
#ifndef CR_WORLD_PLACES_SITES_H
#define CR_WORLD_PLACES_SITES_H

#include "world/places.h"

craton_status cr_list_site_places(const craton_world *own, const craton_world *whole,
                                  cr_list *places, craton_error *error);
craton_status cr_add_sites_to_scene(const craton_world *own, const craton_world *whole,
                                    craton_scene *scene, craton_error *error);

/* Of one site that stands `at`. Its node has the guide's model. */
cr_place_def cr_site_place(const cr_guide *guide, cr_point at);
craton_status cr_add_site_node(const cr_guide *guide, cr_point at, craton_scene *scene,
                               craton_node group, craton_error *error);

#endif
