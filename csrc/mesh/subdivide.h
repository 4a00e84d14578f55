/* Subdivision, by our rules or by those of Babylon.js. */
#ifndef CR_MESH_SUBDIVIDE_H
#define CR_MESH_SUBDIVIDE_H

#include "mesh/mesh.h"

enum { CR_MAX_SUBDIVISION_LEVELS = 12 };

typedef struct cr_subdivision {
    uint32_t levels;
    bool smooth;
    /* Borders are smoothed like the rest, normals are blended and not made afresh, no vertex is
     * shared, and only normals and UVs are kept. */
    bool is_babylon;
    /* From 0, where each of a vertex's n neighbours counts 1 / n^2, to 1, for Loop's weight. */
    double weight;
    bool has_raw_normals; /* They stay as long as blending leaves them. */
} cr_subdivision;

craton_status cr_mesh_subdivide(const craton_mesh *mesh, const cr_subdivision *rules,
                                craton_mesh **result, craton_error *error);

#endif
