#include "endless/villages/village.h"

craton_status cr_get_village(cr_query *query, const cr_village_seat *seat,
                             const cr_endless_village **village)
{
    (void)query;
    (void)seat;
    *village = NULL;
    return CRATON_OK;
}

craton_status cr_find_villages(cr_query *query, cr_rect area, cr_list *villages)
{
    (void)area;
    *villages = CR_LIST(query->context, const cr_endless_village *);
    return CRATON_OK;
}
