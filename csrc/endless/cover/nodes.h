/* Props and plants as instanced nodes, whose meshes all of a world's scenes share. */
#ifndef CR_ENDLESS_COVER_NODES_H
#define CR_ENDLESS_COVER_NODES_H

#include "craton/scene.h"
#include "endless/window.h"

/* These add the groups "props" and "forests", in metres from `origin`, or nothing if they would be
 * empty. A thing is the window's if its foot is from the first sample up to, but not on, the last.
 * Past LOD 0, trees are simple and nothing has a collider. */
craton_status cr_add_endless_props(cr_query *query, cr_window window, cr_vec2 origin,
                                   craton_scene *scene);
craton_status cr_add_endless_plants(cr_query *query, cr_window window, cr_vec2 origin,
                                    craton_scene *scene);

/* The same for any rectangle in world metres. */
craton_status cr_add_plants_in(cr_query *query, cr_rect area, uint32_t lod, cr_vec2 origin,
                               craton_scene *scene);

#endif
