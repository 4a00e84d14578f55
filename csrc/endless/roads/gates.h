/* Which gate of a village a link heads for. */
#ifndef CR_ENDLESS_ROADS_GATES_H
#define CR_ENDLESS_ROADS_GATES_H

#include "endless/roads/draft.h"

typedef struct cr_link_gate {
    bool exists;       /* False if the village could not be laid out. */
    cr_vec2 at;        /* In world metres. */
    size_t points_cut; /* Those of the draft, at that end, that it stands for. */
} cr_link_gate;

/* It lays out the village at one `end`, and is valid until the query ends. */
craton_status cr_get_link_gate(cr_query *query, const cr_road_link *link, int end,
                               const cr_link_gate **gate);

#endif
