/* Finding an item by its name. Start with `cr_name_index_empty`. The names are only lent. */
#ifndef CR_GRAPH_NAME_INDEX_H
#define CR_GRAPH_NAME_INDEX_H

#include "core/list.h"
#include "core/map.h"

typedef struct cr_name_index {
    cr_list names;
    cr_map places; /* From a name's hash, and how many others share that hash. */
} cr_name_index;

cr_name_index cr_name_index_empty(craton_context *context);
void cr_name_index_release(cr_name_index *index);

/* How many names were added before it, or CR_ABSENT. */
uint32_t cr_name_index_find(const cr_name_index *index, const char *name);

/* The name must be new. */
craton_status cr_name_index_add(cr_name_index *index, const char *name, craton_error *error);

#endif
