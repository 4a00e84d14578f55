/* The ground of a window as a node of a scene. */
#ifndef CR_ENDLESS_AREA_GROUND_MESH_H
#define CR_ENDLESS_AREA_GROUND_MESH_H

#include "craton/pbr_material.h"
#include "craton/scene.h"
#include "endless/window.h"

typedef struct cr_ground_piece {
    cr_window window;
    cr_vec2 origin;
    const char *name;
    craton_pbr_material *material; /* It may be NULL. */
    cr_cell_box mapped;            /* The samples across which UVs run from 0 to 1. */
    /* It is only for a picture. It has no collider, and a curtain hangs from its edge, to close the
     * crack beside ground of another LOD. */
    bool is_backdrop;
} cr_ground_piece;

/* Adds the group "ground", with the heightmap's own triangles. */
craton_status cr_add_ground_piece(cr_query *query, const cr_ground_piece *piece,
                                  craton_scene *scene);

#endif
