/* Places and directions on the map, seen from above. */
#ifndef CR_VILLAGE_SPOTS_H
#define CR_VILLAGE_SPOTS_H

#include "core/maths.h"

typedef struct cr_spot {
    double x;
    double z;
} cr_spot;

static inline cr_spot cr_spot_under(const float position[3])
{
    return (cr_spot){(double)position[0], (double)position[2]};
}

static inline cr_spot cr_spot_step(cr_spot from, cr_spot direction, double distance)
{
    return (cr_spot){from.x + direction.x * distance, from.z + direction.z * distance};
}

static inline cr_spot cr_spot_between(cr_spot a, cr_spot b, double t)
{
    return (cr_spot){cr_lerp(a.x, b.x, t), cr_lerp(a.z, b.z, t)};
}

static inline double cr_spot_distance(cr_spot a, cr_spot b)
{
    return cr_norm(b.x - a.x, b.z - a.z);
}

static inline double cr_spot_dot(cr_spot a, cr_spot b)
{
    return a.x * b.x + a.z * b.z;
}

/* How far along `run`, 0 to 1, the point nearest to `offset` lies. Both start at the same place.
 * `padding` is added to the squared length, for a run that may have none. */
static inline double cr_share_of_run(cr_spot run, cr_spot offset, double padding)
{
    return cr_clamp(cr_spot_dot(offset, run) / (cr_spot_dot(run, run) + padding), 0, 1);
}

/* How far from `a` to `b`, 0 to 1, the point nearest to `at` lies. */
static inline double cr_spot_share(cr_spot a, cr_spot b, cr_spot at)
{
    return cr_share_of_run((cr_spot){b.x - a.x, b.z - a.z}, (cr_spot){at.x - a.x, at.z - a.z},
                           1e-12);
}

/* Of unit length. */
static inline cr_spot cr_spot_direction(cr_spot from, cr_spot to)
{
    double length = cr_spot_distance(from, to);
    return length > 0 ? (cr_spot){(to.x - from.x) / length, (to.z - from.z) / length}
                      : (cr_spot){0, 1};
}

static inline cr_spot cr_spot_heading(double yaw)
{
    return (cr_spot){craton_sin(yaw), craton_cos(yaw)};
}

static inline double cr_spot_yaw(cr_spot direction)
{
    return craton_atan2(direction.x, direction.z);
}

static inline cr_spot cr_spot_aside(cr_spot direction)
{
    return (cr_spot){direction.z, -direction.x};
}

#endif
