/* A radix sort, least significant byte first. */
#include "core/sort.h"

craton_status cr_sort_keyed(cr_list *list, craton_error *error)
{
    cr_keyed *spare = cr_allocate(list->context, list->count, sizeof *spare, error);
    if (!spare)
        return CRATON_ERROR_MEMORY;
    /* Four passes leave the items where they started. */
    for (int shift = 0; shift < 32; shift += 8) {
        const cr_keyed *from = shift % 16 ? spare : list->items;
        cr_keyed *to = shift % 16 ? list->items : spare;
        size_t starts[257] = {0};
        for (size_t i = 0; i < list->count; i++)
            starts[(from[i].key >> shift & 0xff) + 1]++;
        for (int byte = 1; byte < 256; byte++)
            starts[byte] += starts[byte - 1];
        for (size_t i = 0; i < list->count; i++)
            to[starts[from[i].key >> shift & 0xff]++] = from[i];
    }
    cr_free(spare);
    return CRATON_OK;
}

craton_status cr_sort_distinct(cr_list *list, craton_error *error)
{
    CR_TRY(cr_sort_keyed(list, error));
    cr_keyed *items = list->items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (kept == 0 || items[i].key != items[kept - 1].key)
            items[kept++] = items[i];
    list->count = kept;
    return CRATON_OK;
}
