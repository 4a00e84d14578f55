#include "endless/villages/village.h"

#include "endless/villages/seats.h"

craton_status cr_find_villages(cr_query *query, cr_rect area, cr_list *villages)
{
    *villages = CR_LIST(query->context, const cr_endless_village *);
    cr_list seats;
    craton_status status = cr_find_seats(query, area, &seats);
    for (size_t i = 0; i < seats.count && status == CRATON_OK; i++) {
        const cr_endless_village *village = NULL;
        status = cr_get_village(query, cr_seat_at(&seats, i), &village);
        if (village && cr_rect_touches(village->bounds, area))
            status = cr_list_append(villages, (const void *)&village, 1, query->error);
    }
    cr_list_release(&seats);
    return status;
}
