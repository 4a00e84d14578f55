#include "core/map.h"

#include "core/hash.h"

enum { SMALLEST_CAPACITY = 32 };

typedef struct cr_map_entry {
    uint64_t a;
    uint64_t b;
    uint32_t index;
} entry;

/* The entry that holds the key, or the empty one where it belongs. */
static entry *place_of(const cr_map *map, uint64_t a, uint64_t b)
{
    for (size_t at = (size_t)cr_mix(a * CR_GOLDEN_GAMMA ^ b);; at++) {
        entry *found = &map->entries[at & (map->capacity - 1)];
        if (found->index == CR_ABSENT || (found->a == a && found->b == b))
            return found;
    }
}

uint32_t cr_map_find(const cr_map *map, uint64_t a, uint64_t b)
{
    return map->entries ? place_of(map, a, b)->index : CR_ABSENT;
}

static craton_status grow(cr_map *map, craton_error *error)
{
    cr_map grown = *map;
    grown.capacity = map->capacity > 0 ? 2 * map->capacity : SMALLEST_CAPACITY;
    grown.entries = cr_allocate(map->context, grown.capacity, sizeof(entry), error);
    if (!grown.entries)
        return CRATON_ERROR_MEMORY;
    memset(grown.entries, 0xff, grown.capacity * sizeof(entry));
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].index != CR_ABSENT)
            *place_of(&grown, map->entries[i].a, map->entries[i].b) = map->entries[i];
    cr_free(map->entries);
    *map = grown;
    return CRATON_OK;
}

craton_status cr_map_put(cr_map *map, uint64_t a, uint64_t b, uint32_t index, craton_error *error)
{
    if (2 * map->count >= map->capacity)
        CR_TRY(grow(map, error));
    entry *place = place_of(map, a, b);
    map->count += place->index == CR_ABSENT;
    *place = (entry){a, b, index};
    return CRATON_OK;
}

void cr_map_release(cr_map *map)
{
    cr_free(map->entries);
    *map = (cr_map){.context = map->context};
}
