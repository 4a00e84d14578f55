/* An endless world's props: the styles' stones, camps and ruins. */
#ifndef CR_ENDLESS_COVER_PROPS_H
#define CR_ENDLESS_COVER_PROPS_H

#include "endless/window.h"
#include "vegetation/prop_placement.h"

/* LOD 0 has the true props. This one has them on its own ground, with a few that are not true. */
enum { CR_LAST_PROP_LOD = 1 };

typedef struct cr_endless_prop {
    cr_placed_prop placed;
    cr_vec2 at;              /* In world metres. */
    uint8_t style, own_kind; /* Whose shape it has. */
} cr_endless_prop;

/* Adds to a list of cr_endless_prop those whose feet are in `area`, with their instances in metres
 * from `origin`. `area` is in world metres, without its east and south sides. */
craton_status cr_find_props(cr_query *query, cr_rect area, uint32_t lod, cr_vec2 origin,
                            cr_list *props);

#endif
