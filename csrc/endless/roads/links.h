/* Which villages are linked. This is cheap: it reads only seats and coarse ground. */
#ifndef CR_ENDLESS_ROADS_LINKS_H
#define CR_ENDLESS_ROADS_LINKS_H

#include "endless/roads/draft.h"

/* Makes `links` a list of const cr_road_link *: those whose draft, or the reach of one of whose
 * villages, comes within `margin` metres of `area`. They are valid until the query ends, and any
 * two lists have what they share in the same order. Release it even if this fails.
 *
 * Nearly all get a road, within CR_CORRIDOR_RADIUS of the draft: link_road.h says which. */
craton_status cr_find_links(cr_query *query, cr_rect area, double margin, cr_list *links);

static inline const cr_road_link *cr_link_at(const cr_list *links, size_t index)
{
    return ((const cr_road_link *const *)links->items)[index];
}

/* The disc round one end, in which its road leaves the draft for a gate. */
static inline cr_capsule cr_link_end_disc(const cr_village_seat *seat, double margin)
{
    return (cr_capsule){seat->at, seat->at, seat->reach + CR_DRAFT_SPACING + margin};
}

#endif
