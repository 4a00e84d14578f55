/* The endless blue-noise set of a seed and a spacing, with no ground under it. */
#ifndef CR_SCATTER_POINTS_H
#define CR_SCATTER_POINTS_H

#include "core/memory.h"
#include "geometry/rect.h"

typedef struct cr_scatter_point {
    double x;
    double z;
    uint64_t id;
} cr_scatter_point;

typedef craton_status (*cr_scatter_sink)(void *user, const cr_scatter_point *points, size_t count,
                                         craton_error *error);

/* Checks the spacing and the area, and hands the area's points to `sink`, some thousands at a time,
 * on the calling thread and in a fixed order. */
craton_status cr_scatter_points(craton_context *context, uint64_t seed, double spacing,
                                const double area[4], cr_scatter_sink sink, void *user,
                                craton_error *error);

/* The same with no check of the area, for one so far out that rounding to doubles may take a little
 * from the spacing. It may be 1e14 spacings out. */
craton_status cr_scatter_far_points(craton_context *context, uint64_t seed, double spacing,
                                    cr_rect area, cr_scatter_sink sink, void *user,
                                    craton_error *error);

/* Refuses NaN, and corners that are out of order. */
craton_status cr_scatter_check_area(const double area[4], craton_error *error);

#endif
