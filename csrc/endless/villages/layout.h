/* One whole village, which is laid out on the true ground. */
#ifndef CR_ENDLESS_VILLAGES_LAYOUT_H
#define CR_ENDLESS_VILLAGES_LAYOUT_H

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
    const cr_village_set *designs; /* Equal for all of one style. That set has no villages. */
    cr_features features;          /* Itself, its plots and its gates. */
    cr_ground_patch patch;
} cr_endless_village;

/* Of CR_LAYER_VILLAGES. Each LOD's nodes have as many again. */
enum { CR_PART_PLANNED_VILLAGE, CR_PART_PINNED_VILLAGE, CR_PART_VILLAGE_KIT, CR_VILLAGE_PARTS };

/* The key of a village's layout. */
cr_cache_key cr_village_key(const cr_village_seat *seat);

/* Lays it out, once. It is valid until the query ends. `*village` is NULL if not one house fits
 * within its reach, although coarse ground showed room for many. */
craton_status cr_get_village(cr_query *query, const cr_village_seat *seat,
                             const cr_endless_village **village);

#endif
