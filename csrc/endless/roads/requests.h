/* Where an endless world's Road guides lead. */
#ifndef CR_ENDLESS_ROADS_REQUESTS_H
#define CR_ENDLESS_ROADS_REQUESTS_H

#include "endless/endless.h"
#include "endless/roads/capsule.h"
#include "guides/guides.h"

typedef struct cr_road_request {
    const cr_guide *guide;
    bool is_routed;
    cr_list corners;    /* cr_vec2, in world metres. With fewer than two, it is not built. */
    uint64_t places[2]; /* The village or site that each end was given, or 0. */
    cr_rect bounds;     /* Of its corners and those places. */
    cr_list shape;      /* cr_capsule: the land that it may use. */
} cr_road_request;

/* Refuses an end that names nothing, and a road past the limits. It warns of one that cannot be
 * built. Release `request` even if it fails. */
craton_status cr_read_road_request(cr_query *query, const cr_guide *guide,
                                   cr_road_request *request);
void cr_road_request_release(cr_road_request *request);

#endif
