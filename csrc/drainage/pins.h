/* What a level takes over from the one above: its rivers, and its uplift. */
#ifndef CR_DRAINAGE_PINS_H
#define CR_DRAINAGE_PINS_H

#include "drainage/level.h"

/* Cells from a window's edge in which these depend on that edge. */
enum { CR_PIN_MARGIN = 4 };

/* `level` has its outlets. Its box is of whole parents, and `parent` is a cell wider all round. */
void cr_pin_rivers(const cr_drainage_params *params, const cr_drainage_level *parent,
                   const cr_drainage_level *level);

/* Which child of a river's cell (x, z), which drains by `step`, carries it at `depth`: its column
 * and twice its row. */
int cr_pinned_child(const cr_drainage_params *params, uint32_t depth, int64_t x, int64_t z,
                    uint8_t step);

/* After the rivers. `parent` is NULL for the top. */
craton_status cr_set_uplift(const cr_drainage_params *params, const cr_drainage_level *parent,
                            const cr_drainage_level *level, cr_scratch *work, craton_error *error);

#endif
