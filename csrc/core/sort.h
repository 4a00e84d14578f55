/* A stable sort in linear time, which unlike qsort gives the same order everywhere. */
#ifndef CR_CORE_SORT_H
#define CR_CORE_SORT_H

#include "core/list.h"

typedef struct cr_keyed {
    uint32_t key;
    uint32_t index;
} cr_keyed;

/* Puts a list of cr_keyed in order of rising key. */
craton_status cr_sort_keyed(cr_list *list, craton_error *error);

/* The same, and keeps only the first of each key. */
craton_status cr_sort_distinct(cr_list *list, craton_error *error);

#endif
