/* Finds which of some fixed rectangles, of any sizes, touch another. */
#ifndef CR_GEOMETRY_RECT_INDEX_H
#define CR_GEOMETRY_RECT_INDEX_H

#include "core/list.h"
#include "geometry/spatial_hash.h"

/* Any number of threads may read one. A zeroed one is empty. */
typedef struct cr_rect_index {
    const cr_rect *rects;
    size_t count;
    cr_spatial_hash hash;
    const uint32_t *wide; /* Those that would fill too many of its cells. */
    size_t wide_count;
} cr_rect_index;

/* It borrows `rects`, of which any may be CR_NO_RECT. Its memory is `work`'s. */
craton_status cr_rect_index_build(const cr_rect *rects, size_t count, double cell_size,
                                  cr_scratch *work, cr_rect_index *index, craton_error *error);

/* Fills an empty list of cr_keyed with their indices, each once and in order. */
craton_status cr_rect_index_find(const cr_rect_index *index, cr_rect area, cr_list *found,
                                 craton_error *error);

#endif
