/* The land within some distance of a line, as a list of capsules in world metres. */
#ifndef CR_ENDLESS_ROADS_CAPSULE_H
#define CR_ENDLESS_ROADS_CAPSULE_H

#include "core/list.h"
#include "geometry/polyline.h"
#include "geometry/rect.h"

typedef struct cr_capsule {
    cr_vec2 from, to;
    double radius;
} cr_capsule;

/* Metres from its edge, and negative inside. */
static inline double cr_capsule_distance(const cr_capsule *capsule, cr_vec2 at)
{
    double t = cr_segment_nearest_t(capsule->from, capsule->to, at);
    return cr_vec2_distance(at, cr_vec2_lerp(capsule->from, capsule->to, t)) - capsule->radius;
}

static inline cr_rect cr_capsule_bounds(const cr_capsule *capsule)
{
    return cr_rect_union(cr_rect_around(capsule->from, capsule->radius),
                         cr_rect_around(capsule->to, capsule->radius));
}

bool cr_capsule_touches(const cr_capsule *capsule, cr_rect area);

/* Adds one for each segment. */
craton_status cr_add_capsules(cr_list *capsules, cr_polyline line, double radius,
                              craton_error *error);

cr_rect cr_capsules_bounds(const cr_list *capsules);

/* To the nearest, or DBL_MAX. */
double cr_capsules_distance(const cr_list *capsules, cr_vec2 at);

#endif
