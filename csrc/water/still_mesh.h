/* The mesh of the sea, or of all the lakes. */
#ifndef CR_WATER_STILL_MESH_H
#define CR_WATER_STILL_MESH_H

#include "craton/mesh.h"
#include "water/colors.h"

typedef struct cr_still_mesh_params {
    const cr_style_water *style;
    cr_water_mixer mixer;
    uint64_t seed;
    craton_water_kind kind; /* CRATON_WATER_SEA or CRATON_WATER_LAKE. */
    size_t max_patches;     /* Colour gets coarser to meet this. Shores may still need more. */
    bool reaches_horizon;   /* Whether a sea runs on all round the raster, to 16 times its size. */
    bool has_flats;         /* As in `cr_water_painter`. */
    uint32_t margin;        /* Cells all round that are left out. */
} cr_still_mesh_params;

/* In metres from the raster's origin, from its heights, `water` and `water_level`. `*mesh` is NULL
 * if it has no such water. */
craton_status cr_mesh_still_water(const cr_raster *raster, const cr_still_mesh_params *params,
                                  craton_mesh **mesh, craton_error *error);

#endif
