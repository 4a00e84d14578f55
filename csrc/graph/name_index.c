#include "graph/name_index.h"

#include "core/hash.h"

cr_name_index cr_name_index_empty(craton_context *context)
{
    return (cr_name_index){CR_LIST(context, const char *), {.context = context}};
}

void cr_name_index_release(cr_name_index *index)
{
    cr_list_release(&index->names);
    cr_map_release(&index->places);
}

/* `clashes` completes the key that the name has or would have. */
static uint32_t find(const cr_name_index *index, const char *name, uint64_t *clashes)
{
    const char *const *names = (const char *const *)index->names.items;
    for (*clashes = 0;; ++*clashes) {
        uint32_t place = cr_map_find(&index->places, cr_seed_for(0, name), *clashes);
        if (place == CR_ABSENT || strcmp(names[place], name) == 0)
            return place;
    }
}

uint32_t cr_name_index_find(const cr_name_index *index, const char *name)
{
    uint64_t clashes = 0;
    return find(index, name, &clashes);
}

craton_status cr_name_index_add(cr_name_index *index, const char *name, craton_error *error)
{
    uint64_t clashes = 0;
    (void)find(index, name, &clashes);
    uint32_t place = (uint32_t)index->names.count;
    CR_TRY(cr_list_append(&index->names, (const void *)&name, 1, error));
    return cr_map_put(&index->places, cr_seed_for(0, name), clashes, place, error);
}
