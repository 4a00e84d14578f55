#include "endless/roads/capsule.h"

#include <float.h>

/* Two convex shapes that do not cross are nearest at a corner of one of them. */
bool cr_capsule_touches(const cr_capsule *capsule, cr_rect area)
{
    if (!cr_rect_touches(cr_capsule_bounds(capsule), area))
        return false;
    cr_vec2 left = cr_vec2_perpendicular(cr_vec2_sub(capsule->to, capsule->from));
    int on_left = 0;
    for (int i = 0; i < 4; i++) {
        cr_vec2 corner = {i & 1 ? area.east : area.west, i & 2 ? area.south : area.north};
        if (cr_capsule_distance(capsule, corner) <= 0)
            return true;
        on_left += cr_vec2_dot(left, cr_vec2_sub(corner, capsule->from)) > 0;
    }
    cr_rect core = cr_rect_with(cr_rect_around(capsule->from, 0), capsule->to);
    return (on_left % 4 != 0 && cr_rect_touches(core, area)) ||
           cr_vec2_distance(capsule->from, cr_rect_clamp(area, capsule->from)) <= capsule->radius ||
           cr_vec2_distance(capsule->to, cr_rect_clamp(area, capsule->to)) <= capsule->radius;
}

craton_status cr_add_capsules(cr_list *capsules, cr_polyline line, double radius,
                              craton_error *error)
{
    for (size_t i = 0; i + 1 < line.count; i++) {
        cr_capsule capsule = {cr_polyline_point(line, i), cr_polyline_point(line, i + 1), radius};
        CR_TRY(cr_list_append(capsules, &capsule, 1, error));
    }
    return CRATON_OK;
}

cr_rect cr_capsules_bounds(const cr_list *capsules)
{
    cr_rect bounds = CR_NO_RECT;
    for (size_t i = 0; i < capsules->count; i++)
        bounds = cr_rect_union(bounds, cr_capsule_bounds((const cr_capsule *)capsules->items + i));
    return bounds;
}

double cr_capsules_distance(const cr_list *capsules, cr_vec2 at)
{
    double least = DBL_MAX;
    for (size_t i = 0; i < capsules->count; i++) {
        double distance = cr_capsule_distance((const cr_capsule *)capsules->items + i, at);
        least = CR_MIN(least, distance);
    }
    return least;
}
