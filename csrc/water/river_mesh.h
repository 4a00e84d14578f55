/* The mesh of the rivers. */
#ifndef CR_WATER_RIVER_MESH_H
#define CR_WATER_RIVER_MESH_H

#include "craton/mesh.h"
#include "raster/features.h"
#include "water/colors.h"

typedef struct cr_river_mesh_params {
    const cr_style_water *style;
    cr_water_mixer mixer;
    uint64_t seed;
    const cr_rect *clip; /* What it is cut to, or NULL. Meshes of clips that touch fit together. */
} cr_river_mesh_params;

/* One mesh for the rivers of `features`, in metres from the origin, or NULL if there are none.
 * `carved` is the raster as the rivers left it. `drawn` is the ground that is finally drawn, after
 * any later cuts and simplifying: it has the same origin, and may be the same raster. */
craton_status cr_mesh_rivers(const cr_raster *carved, const cr_raster *drawn,
                             const cr_features *features, const cr_river_mesh_params *params,
                             craton_mesh **mesh, craton_error *error);

#endif
