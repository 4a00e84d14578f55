/* Warning of water that a guide's mountain or site holds back. */
#ifndef CR_WORLD_GUIDED_WATER_DAMS_H
#define CR_WORLD_GUIDED_WATER_DAMS_H

#include "water/lake_shores.h"
#include "world/guided/water/state.h"

/* For a hollow that becomes a lake, or else level land. Fewer than `min_area` square metres of
 * drowned ground are passed over. */
void cr_warn_if_dammed(const cr_guided_water *work, cr_basin basin, bool is_lake, double min_area);

#endif
