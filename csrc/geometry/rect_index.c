#include "geometry/rect_index.h"

#include "core/sort.h"

enum { HASH_SIDE = 64, MOST_CELLS = 64 };

static bool is_empty(cr_rect rect)
{
    return rect.west > rect.east;
}

craton_status cr_rect_index_build(const cr_rect *rects, size_t count, double cell_size,
                                  cr_scratch *work, cr_rect_index *index, craton_error *error)
{
    *index = (cr_rect_index){.rects = rects,
                             .hash = cr_spatial_hash_begin(cell_size, HASH_SIDE, HASH_SIDE)};
    if (count == 0)
        return CRATON_OK;
    size_t entries = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_empty(rects[i]))
            entries +=
                CR_MIN(cr_spatial_hash_entries_for(&index->hash, rects[i]), (size_t)MOST_CELLS);
    CR_TRY(cr_spatial_hash_allocate(&index->hash, entries, work, error));
    uint32_t *wide = cr_scratch_allocate(work, count, sizeof *wide, error);
    if (!wide)
        return CRATON_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        if (is_empty(rects[i]))
            continue;
        if (cr_spatial_hash_entries_for(&index->hash, rects[i]) > MOST_CELLS)
            wide[index->wide_count++] = i;
        else
            cr_spatial_hash_insert(&index->hash, i, rects[i], 1);
    }
    index->wide = wide;
    index->count = count;
    return CRATON_OK;
}

static craton_status offer(const cr_rect_index *index, uint32_t item, cr_rect area, cr_list *found,
                           craton_error *error)
{
    if (!cr_rect_touches(index->rects[item], area))
        return CRATON_OK;
    return cr_list_append(found, &(cr_keyed){item, item}, 1, error);
}

craton_status cr_rect_index_find(const cr_rect_index *index, cr_rect area, cr_list *found,
                                 craton_error *error)
{
    if (index->count == 0 || is_empty(area))
        return CRATON_OK;
    for (size_t i = 0; i < index->wide_count; i++)
        CR_TRY(offer(index, index->wide[i], area, found, error));
    cr_spatial_query query = cr_spatial_query_begin(&index->hash, area, 1);
    for (uint32_t item = 0; cr_spatial_query_next(&query, &item);)
        CR_TRY(offer(index, item, area, found, error));
    return cr_sort_distinct(found, error);
}
