/* The road that a link gets on the true ground. */
#ifndef CR_ENDLESS_ROADS_LINK_ROAD_H
#define CR_ENDLESS_ROADS_LINK_ROAD_H

#include "endless/roads/draft.h"
#include "endless/roads/works.h"

/* It leads from each of its villages' gates, or from a junction with a road that goes on to that
 * village. It has no roads if there is no way, a guide removes it, or a guide's road does its job.
 * It is valid until the query ends. */
craton_status cr_get_link_roads(cr_query *query, const cr_road_link *link,
                                const cr_roadworks **works);

#endif
