/* Sharing out a village's nodes among windows. */
#ifndef CR_ENDLESS_VILLAGES_CUT_H
#define CR_ENDLESS_VILLAGES_CUT_H

#include "endless/villages/nodes.h"

/* Adds its node with the part of it that the window holds, in metres from `origin`. It leaves
 * nothing if that is empty. */
craton_status cr_add_village_part(const cr_village_nodes *nodes, cr_window window, cr_vec2 origin,
                                  craton_scene *scene, craton_node parent, craton_error *error);

#endif
