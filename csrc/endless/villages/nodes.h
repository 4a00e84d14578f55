/* All the nodes of one village, which are made once for each LOD. */
#ifndef CR_ENDLESS_VILLAGES_NODES_H
#define CR_ENDLESS_VILLAGES_NODES_H

#include "craton/scene.h"
#include "endless/villages/layout.h"

typedef struct cr_village_nodes {
    craton_scene *scene; /* Its root's one child is the village. */
    cr_vec2 origin;      /* In world metres. */
} cr_village_nodes;

/* They are valid until the query ends. Villages of one style share their designs' meshes. */
craton_status cr_get_village_nodes(cr_query *query, const cr_endless_village *village, uint32_t lod,
                                   const cr_village_nodes **nodes);

#endif
