/* Whole villages, which are laid out on the true ground. */
#ifndef CR_ENDLESS_VILLAGES_VILLAGE_H
#define CR_ENDLESS_VILLAGES_VILLAGE_H

#include "endless/villages/seat.h"
#include "endless/window.h"
#include "raster/features.h"
#include "settlement/village_set.h"

/* What a village does to the natural ground at LOD 0. */
typedef struct cr_ground_patch {
    cr_cell_box box;
    float *heights; /* NaN where it changes nothing. */
    uint8_t *land_use;
} cr_ground_patch;

typedef struct cr_endless_village {
    cr_village_seat seat;
    cr_vec2 origin;           /* In world metres. Its layout and its features are from there. */
    cr_vec2 middle;           /* Of its square, in world metres. */
    cr_rect bounds;           /* Of all of it, in world metres. */
    cr_village_layout layout; /* With its id and its name. */
    const cr_village_set *designs; /* The world's, for its style. That set has no villages. */
    cr_features features;          /* Itself, its plots and its gates. */
    cr_ground_patch patch;
} cr_endless_village;

/* Lays it out, once. It is valid until the query ends. `*village` is NULL if not one house fits,
 * which can happen to a guide's, and hardly ever to the planner's. */
craton_status cr_get_village(cr_query *query, const cr_village_seat *seat,
                             const cr_endless_village **village);

/* Makes `villages` a list of const cr_endless_village *: those whose bounds touch `area`, in world
 * metres, and in the order of their seats. Release it even if this fails. */
craton_status cr_find_villages(cr_query *query, cr_rect area, cr_list *villages);

static inline const cr_endless_village *cr_endless_village_at(const cr_list *villages, size_t index)
{
    return ((const cr_endless_village *const *)villages->items)[index];
}

#endif
