/* Where the land drains to: the sea, and a lake wherever no sea is near. */
#ifndef CR_DRAINAGE_OUTLETS_H
#define CR_DRAINAGE_OUTLETS_H

#include "drainage/level.h"
#include "geometry/vec2.h"

/* In cells of the top level. Each square block has a place for a lake, the margin or more from its
 * edge, and gets one unless the sea is near that place. So no cell is further than the reach from
 * an outlet. */
enum { CR_LAKE_BLOCK = 18, CR_LAKE_MARGIN = 1, CR_LAKE_SEA_GAP = 7 };
enum { CR_OUTLET_REACH = CR_LAKE_BLOCK - 1 - CR_LAKE_MARGIN + CR_LAKE_SEA_GAP };

/* The middle of the lake that the block round a place may have, in world metres. */
cr_vec2 cr_outlet_lake_near(const cr_drainage_params *params, cr_vec2 at);

/* Both set every cell's kind, as land, sea or lake, and the height, step and area of those that are
 * water. `parent` reaches a cell beyond `level` all round. */
craton_status cr_place_outlets(const cr_drainage_params *params, const cr_drainage_level *top,
                               cr_scratch *work, craton_error *error);
craton_status cr_refine_outlets(const cr_drainage_params *params, const cr_drainage_level *parent,
                                const cr_drainage_level *level, cr_scratch *work,
                                craton_error *error);

#endif
