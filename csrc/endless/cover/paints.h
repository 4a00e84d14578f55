/* An endless world's Paint guides. */
#ifndef CR_ENDLESS_COVER_PAINTS_H
#define CR_ENDLESS_COVER_PAINTS_H

#include "endless/endless.h"
#include "vegetation/paint.h"

/* For a new world: prepares their shapes, and refuses one that a style under it cannot paint. */
craton_status cr_prepare_paints(craton_endless_world *world, craton_error *error);

/* Makes `paints` a list of cr_paint: those that touch `area`, in world metres, as one style reads
 * them. Each has the same `order` in every list. Release it even if this fails. */
craton_status cr_find_paints(const cr_query *query, cr_rect area, uint32_t style, cr_list *paints);

/* Passes on the `status` of painting with them, and names the guide whose field failed. */
craton_status cr_blame_paints(const cr_query *query, const cr_list *paints, craton_status status);

#endif
