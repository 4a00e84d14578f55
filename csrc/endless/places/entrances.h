/* Where the dungeons' entrances are. This reads no props, plants or tracks. */
#ifndef CR_ENDLESS_PLACES_ENTRANCES_H
#define CR_ENDLESS_PLACES_ENTRANCES_H

#include "endless/endless.h"
#include "mesh/point.h"

/* Metres. No two are nearer. */
#define CR_ENTRANCE_SPACING 700.0

/* The parts of CR_LAYER_ENTRANCES. */
enum { CR_PART_ENTRANCE, CR_PART_TRACK };

typedef struct cr_endless_entrance {
    uint64_t id;     /* 0 if there is none. */
    cr_vec2 at;      /* In world metres. */
    double height;   /* Of the true ground, which nothing changes there. */
    double yaw;      /* Its door faces downhill. */
    double road_gap; /* Metres to the nearest through road, or DBL_MAX if none is near. */
} cr_endless_entrance;

/* Metres, within which `road_gap` is known. */
#define CR_ENTRANCE_ROAD_SEARCH 160.0

/* Makes `entrances` a list of cr_endless_entrance: those whose middles are in `area`. Any two lists
 * have what they share in the same order. Release it even if this fails. */
craton_status cr_find_entrances(cr_query *query, cr_rect area, cr_list *entrances);

static inline const cr_endless_entrance *cr_entrance_at(const cr_list *entrances, size_t index)
{
    return (const cr_endless_entrance *)entrances->items + index;
}

/* Adds those near `area` to a list of cr_footprint, in metres from `origin`. */
craton_status cr_list_entrance_footprints(cr_query *query, cr_rect area, cr_vec2 origin,
                                          cr_list *footprints);

#endif
