#include "endless/villages/seats.h"

craton_status cr_find_seats(cr_query *query, cr_rect area, cr_list *seats)
{
    (void)area;
    *seats = CR_LIST(query->context, const cr_village_seat *);
    return CRATON_OK;
}

craton_status cr_find_seat_by_id(cr_query *query, uint64_t id, const cr_village_seat **seat)
{
    (void)query;
    (void)id;
    *seat = NULL;
    return CRATON_OK;
}
