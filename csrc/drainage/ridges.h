/* Each level raises ridges between its parent's rivers, so a coarse one lies lower than the land.
 */
#ifndef CR_DRAINAGE_RIDGES_H
#define CR_DRAINAGE_RIDGES_H

#include "drainage/level.h"

/* Adds to the heights between rivers what the finer levels would, on average. Hills then do not
 * grow as one nears them. The steps of such a window need no longer lead downhill. */
void cr_raise_ridges(const cr_drainage_params *params, const cr_drainage_level *level);

#endif
