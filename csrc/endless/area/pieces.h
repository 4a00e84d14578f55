/* Working on a large window piece by piece, on several threads. */
#ifndef CR_ENDLESS_AREA_PIECES_H
#define CR_ENDLESS_AREA_PIECES_H

#include "endless/window.h"

/* Adds to a list of cr_window the cells of a window that lie in each tile, row by row. Neighbours
 * share their edge samples. */
craton_status cr_cut_window(cr_window window, cr_list *pieces, craton_error *error);

static inline cr_window cr_piece_at(const cr_list *pieces, size_t index)
{
    return ((const cr_window *)pieces->items)[index];
}

typedef struct cr_piece_work {
    const char *stage; /* For reports of progress. */
    size_t count;
    craton_status (*run)(cr_query *query, size_t index, void *data);
    void *data;
    /* What a piece has read is let go after it. Otherwise it is held, whatever the cache's size. */
    bool is_too_large_to_hold;
} cr_piece_work;

craton_status cr_run_pieces(const craton_endless_world *world, cr_piece_work work,
                            craton_error *error);

#endif
