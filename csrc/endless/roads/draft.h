/* The way between two villages on coarse ground, which knows of no other road. */
#ifndef CR_ENDLESS_ROADS_DRAFT_H
#define CR_ENDLESS_ROADS_DRAFT_H

#include "endless/endless.h"
#include "endless/roads/capsule.h"
#include "endless/villages/seat.h"

/* Metres between two villages that are linked, and between a draft's points, at most. */
#define CR_LONGEST_LINK 2200.0
#define CR_DRAFT_SPACING 36.0

/* Metres by which a draft may be farther from one of its ends than the other is. */
#define CR_DRAFT_OVERSHOOT 170.0

/* The parts of CR_LAYER_ROAD_LINKS. Its keys, and those of CR_LAYER_ROADS, are two villages' ids.
 */
enum { CR_LINK_DRAFT, CR_LINK_IS_PRUNED, CR_LINK_START_GATE, CR_LINK_END_GATE, CR_LINK_RIVALS };

typedef struct cr_road_link {
    uint64_t id;              /* That of its road. */
    cr_village_seat seats[2]; /* The lower id first. */
    double length;
    size_t point_count; /* 0 if there is no way. */
    cr_vec2 points[];   /* Evenly spaced from seat to seat, in world metres. */
} cr_road_link;

static inline cr_cache_key cr_link_key(const cr_road_link *link, uint8_t layer, uint8_t part)
{
    return (cr_cache_key){(int64_t)link->seats[0].id, (int64_t)link->seats[1].id, layer, part};
}

/* The land that a draft between two places keeps to. */
cr_capsule cr_draft_reach(cr_vec2 from, cr_vec2 to);

/* The seats may come in either order. It is valid until the query ends. */
craton_status cr_get_draft(cr_query *query, const cr_village_seat *a, const cr_village_seat *b,
                           const cr_road_link **link);

#endif
