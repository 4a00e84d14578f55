#include "geometry/occupancy.h"

/* Metres. It decides which of several overlapping shapes is found, and so how `ct.village` bends
 * its lanes. */
static const double cell_size = 16;

enum { SMALLEST_CAPACITY = 900, ANY_SHAPE = 1 };

cr_occupancy cr_occupancy_begin(craton_context *context)
{
    return (cr_occupancy){.shapes = CR_LIST(context, cr_shape2),
                          .index = cr_spatial_hash_begin(cell_size, 1, 1),
                          .index_memory = {.context = context}};
}

void cr_occupancy_release(cr_occupancy *taken)
{
    cr_list_release(&taken->shapes);
    cr_scratch_release(&taken->index_memory);
}

/* Builds the index again at twice the size, with the shapes so far and room for one of `bounds`. */
static craton_status grow_index(cr_occupancy *taken, cr_rect bounds, craton_error *error)
{
    const cr_shape2 *shapes = taken->shapes.items;
    size_t capacity = CR_MAX(2 * taken->index.capacity, (size_t)SMALLEST_CAPACITY);
    uint32_t side = (uint32_t)sqrt((double)capacity) | 1; /* An odd stride meets every bucket. */
    cr_spatial_hash index = cr_spatial_hash_begin(cell_size, side, side);
    size_t needed = cr_spatial_hash_entries_for(&index, bounds);
    for (size_t i = 0; i < taken->shapes.count; i++)
        needed += cr_spatial_hash_entries_for(&index, cr_shape2_bounds(&shapes[i]));

    cr_scratch memory = {.context = taken->shapes.context};
    craton_status status =
        cr_spatial_hash_allocate(&index, CR_MAX(capacity, needed), &memory, error);
    cr_scratch_release(status == CRATON_OK ? &taken->index_memory : &memory);
    CR_TRY(status);
    for (size_t i = 0; i < taken->shapes.count; i++)
        cr_spatial_hash_insert(&index, (uint32_t)i, cr_shape2_bounds(&shapes[i]), ANY_SHAPE);
    taken->index = index;
    taken->index_memory = memory;
    return CRATON_OK;
}

craton_status cr_occupancy_add(cr_occupancy *taken, cr_shape2 shape, craton_error *error)
{
    cr_spatial_hash *index = &taken->index;
    cr_rect bounds = cr_shape2_bounds(&shape);
    if (index->entry_count + cr_spatial_hash_entries_for(index, bounds) > index->capacity)
        CR_TRY(grow_index(taken, bounds, error));
    CR_TRY(cr_list_append(&taken->shapes, &shape, 1, error));
    cr_spatial_hash_insert(index, (uint32_t)taken->shapes.count - 1, bounds, ANY_SHAPE);
    return CRATON_OK;
}

const cr_shape2 *cr_occupancy_find(const cr_occupancy *taken, cr_shape2 shape)
{
    if (taken->shapes.count == 0)
        return NULL;
    const cr_shape2 *shapes = taken->shapes.items;
    cr_spatial_query query =
        cr_spatial_query_begin(&taken->index, cr_shape2_bounds(&shape), ANY_SHAPE);
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);)
        if (cr_shape2_overlap(&shapes[i], &shape))
            return &shapes[i];
    return NULL;
}

cr_spatial_query cr_occupancy_query(const cr_occupancy *taken, cr_rect area)
{
    if (taken->shapes.count == 0)
        return (cr_spatial_query){.hash = &taken->index};
    return cr_spatial_query_begin(&taken->index, area, ANY_SHAPE);
}

craton_status cr_occupancy_list(const cr_occupancy *taken, cr_rect area, cr_list *found,
                                craton_error *error)
{
    const cr_shape2 *shapes = taken->shapes.items;
    cr_spatial_query query = cr_occupancy_query(taken, area);
    found->count = 0;
    for (uint32_t i = 0; cr_spatial_query_next(&query, &i);) {
        cr_rect own = cr_shape2_bounds(&shapes[i]);
        if (own.west <= area.east && own.east >= area.west && own.north <= area.south &&
            own.south >= area.north)
            CR_TRY(cr_list_append(found, &(cr_keyed){i, i}, 1, error));
    }
    return cr_sort_distinct(found, error);
}
