#include "endless/roads/pinned.h"

craton_status cr_add_pinned_works(const cr_list *pinned, cr_rect area, cr_list *found,
                                  craton_error *error)
{
    for (size_t i = 0; i < pinned->count; i++)
        CR_TRY(cr_add_roadworks(found, cr_roadworks_at(pinned, i), area, error));
    return CRATON_OK;
}

cr_roadworks *cr_new_pinned_works(craton_context *context, cr_list *pinned, craton_error *error)
{
    if (!pinned->context)
        *pinned = CR_LIST(context, cr_roadworks *);
    cr_roadworks *works = cr_roadworks_create(context, error);
    if (works && cr_list_append(pinned, (const void *)&works, 1, error) == CRATON_OK)
        return works;
    cr_roadworks_free(works);
    return NULL;
}

void cr_release_pinned_works(cr_list *pinned)
{
    for (size_t i = 0; i < pinned->count; i++)
        cr_roadworks_free(((cr_roadworks **)pinned->items)[i]);
    cr_list_release(pinned);
}
