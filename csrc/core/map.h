/* A hash map from a pair of 64-bit words to an index. It cannot be walked, so that no result can
 * come to depend on its order. Start with `cr_map map = {.context = context}`. */
#ifndef CR_CORE_MAP_H
#define CR_CORE_MAP_H

#include "core/memory.h"

#define CR_ABSENT UINT32_MAX

typedef struct cr_map {
    craton_context *context;
    struct cr_map_entry *entries;
    size_t count;
    size_t capacity;
} cr_map;

/* The index stored under the key, or CR_ABSENT. */
uint32_t cr_map_find(const cr_map *map, uint64_t a, uint64_t b);

/* Stores or replaces. `index` must not be CR_ABSENT. */
craton_status cr_map_put(cr_map *map, uint64_t a, uint64_t b, uint32_t index, craton_error *error);

/* Makes room for `count` keys in all, so that storing up to that many cannot fail. */
craton_status cr_map_reserve(cr_map *map, size_t count, craton_error *error);

/* A key that is not there is ignored. */
void cr_map_remove(cr_map *map, uint64_t a, uint64_t b);

void cr_map_release(cr_map *map);

#endif
