/* Sharing the land between links, so that each can be built with no word of most others. */
#ifndef CR_ENDLESS_ROADS_RIVALS_H
#define CR_ENDLESS_ROADS_RIVALS_H

#include "endless/roads/draft.h"

/* Metres from its course, within which a link's road lies. */
#define CR_CORRIDOR_RADIUS 120.0

typedef struct cr_link_rivals {
    /* cr_capsule: its course, which is its draft with each end led to a gate, as a corridor. It
     * is empty if one of its villages does not exist. */
    cr_list corridor;
    /* cr_capsule: it keeps out of where it is deeper in one of these than in its corridor. */
    cr_list kept_off;
    /* cr_village_seat, in pairs: the links that it must follow, whose roads it may join. */
    cr_list leaders;
} cr_link_rivals;

/* They are valid until the query ends. */
craton_status cr_get_rivals(cr_query *query, const cr_road_link *link,
                            const cr_link_rivals **rivals);

/* Whether its corridor comes within `margin` of `area`. It lays out only the villages that matter.
 */
craton_status cr_is_corridor_near(cr_query *query, const cr_road_link *link, cr_rect area,
                                  double margin, bool *is_near);

#endif
