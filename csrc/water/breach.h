/* Cutting through the dams that noise leaves across the valleys of measured ground. */
#ifndef CR_WATER_BREACH_H
#define CR_WATER_BREACH_H

#include "heightmap/flow.h"
#include "raster/raster.h"

/* Maps of zeros, which are left so. */
typedef struct cr_breach_scratch {
    uint32_t *queue;
    uint8_t *is_lake;
} cr_breach_scratch;

/* The most metres by which a dam is cut, with so many square metres draining over it. */
float cr_breach_depth(float catchment);

/* Lowers the heights. `network` and `filled` are from `cr_route_drainage`. Returns whether the
 * ground may have changed: if so, `filled` is overwritten, and the drainage is out of date. */
bool cr_breach_dams(const cr_raster *raster, const cr_flow *network, float *filled,
                    cr_breach_scratch scratch);

#endif
