/* Where the villages are. This is cheap: away from guides, it reads only coarse ground. */
#ifndef CR_ENDLESS_VILLAGES_SEATS_H
#define CR_ENDLESS_VILLAGES_SEATS_H

#include "endless/endless.h"
#include "endless/villages/seat.h"

/* Makes `seats` a list of const cr_village_seat *: those whose reach touches `area`, in world
 * metres. They are valid until the query ends, and any two lists have what they share in the same
 * order. Release it even if this fails. */
craton_status cr_find_seats(cr_query *query, cr_rect area, cr_list *seats);

/* NULL if no village has that id, or if it was removed, or is beyond the reach of guides. */
craton_status cr_find_seat_by_id(cr_query *query, uint64_t id, const cr_village_seat **seat);

#endif
