/* The seat of a village: all that is known of it before it is laid out. */
#ifndef CR_ENDLESS_VILLAGES_SEAT_H
#define CR_ENDLESS_VILLAGES_SEAT_H

#include "core/list.h"
#include "geometry/rect.h"
#include "guides/guides.h"
#include "style/naming.h"

/* Metres. The planner's own seats are at least the first apart, and reach at most the second. */
#define CR_VILLAGE_SPACING 780.0
#define CR_MAX_PLANNED_REACH 384.0

typedef struct cr_village_seat {
    uint64_t id;
    uint64_t seed;
    cr_vec2 at;      /* World metres. Its well is here, or as near as the true ground allows. */
    double height;   /* Of coarse ground there. */
    double radius;   /* A guess at that of its houses and lanes. */
    double reach;    /* From `at`, it holds all of it, with its fields and its earthworks. */
    uint32_t houses; /* That it asks for. */
    bool is_harbour; /* It was chosen for its shore. */
    const craton_style *style;
    uint32_t style_index;
    const cr_guide *guide;            /* The Move or the Village that put it here, or NULL. */
    const struct cr_village_pin *pin; /* With that. */
    cr_name name;
} cr_village_seat;

static inline cr_rect cr_seat_bounds(const cr_village_seat *seat)
{
    return cr_rect_around(seat->at, seat->reach);
}

static inline const cr_village_seat *cr_seat_at(const cr_list *seats, size_t index)
{
    return ((const cr_village_seat *const *)seats->items)[index];
}

#endif
