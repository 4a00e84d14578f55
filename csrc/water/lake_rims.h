/* How far the ground round lakes may be cut or filled before their levels change. */
#ifndef CR_WATER_LAKE_RIMS_H
#define CR_WATER_LAKE_RIMS_H

#include "raster/raster.h"

/* Writes two maps, for every hollow that could hold a lake. Ground that is cut no lower than
 * `floors` still holds it in, and ground that is filled no higher than `ceilings` still lets it
 * out. In it, the floor is the least level that its water will have. Away from any, they are
 * infinite. */
craton_status cr_map_lake_rims(const cr_raster *raster, uint64_t seed, float *floors,
                               float *ceilings, craton_error *error);

#endif
