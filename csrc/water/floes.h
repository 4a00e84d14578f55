/* The ice on a sea. */
#ifndef CR_WATER_FLOES_H
#define CR_WATER_FLOES_H

#include "craton/mesh.h"
#include "raster/raster.h"
#include "style/water.h"

typedef struct cr_floe_params {
    const cr_ice_style *ice;
    uint64_t seed;
    double size; /* Metres across a floe, and no less than a cell. */
    bool (*is_kept)(const void *data, cr_vec2 world); /* Of one, by its middle. NULL keeps all. */
    const void *data;
} cr_floe_params;

/* Square metres of the sea that floes may lie on. */
double cr_floe_area(const cr_raster *raster, const cr_ice_style *ice);

/* Slabs that are packed at the shore and scattered farther out, in metres from the raster's origin.
 * `*mesh` is NULL if there are none. */
craton_status cr_mesh_floes(const cr_raster *raster, const cr_floe_params *params,
                            craton_mesh **mesh, craton_error *error);

#endif
