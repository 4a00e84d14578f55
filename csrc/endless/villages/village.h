/* Finding whole villages. */
#ifndef CR_ENDLESS_VILLAGES_VILLAGE_H
#define CR_ENDLESS_VILLAGES_VILLAGE_H

#include "endless/villages/layout.h"

/* Makes `villages` a list of const cr_endless_village *: those whose bounds touch `area`, in world
 * metres, and in the order of their seats. Release it even if this fails. */
craton_status cr_find_villages(cr_query *query, cr_rect area, cr_list *villages);

static inline const cr_endless_village *cr_endless_village_at(const cr_list *villages, size_t index)
{
    return ((const cr_endless_village *const *)villages->items)[index];
}

#endif
