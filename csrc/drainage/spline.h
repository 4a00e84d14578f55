/* A level's heights between its cells, as a cubic B-spline, which rounds crests and valley floors
 * and never overshoots. */
#ifndef CR_DRAINAGE_SPLINE_H
#define CR_DRAINAGE_SPLINE_H

#include "drainage/level.h"
#include "geometry/vec2.h"

#include <string.h>

/* One value for each of the four cells that a place reads along an axis. */
typedef float cr_spline_taps __attribute__((vector_size(4 * sizeof(float))));

typedef struct cr_spline_axis {
    int64_t first; /* The first of those cells. */
    cr_spline_taps weights, slopes;
} cr_spline_axis;

static inline cr_spline_axis cr_spline_axis_at(double cells)
{
    double place = cells - 0.5;
    int64_t whole = (int64_t)place;
    whole -= place < (double)whole;
    float t = (float)(place - (double)whole);
    const cr_spline_taps cubic = {-1.0F / 6, 0.5F, -0.5F, 1.0F / 6};
    const cr_spline_taps square = {0.5F, -1, 0.5F, 0};
    const cr_spline_taps linear = {-0.5F, 0, 0.5F, 0};
    const cr_spline_taps constant = {1.0F / 6, 4.0F / 6, 1.0F / 6, 0};
    return (cr_spline_axis){whole - 1, ((cubic * t + square) * t + linear) * t + constant,
                            (3 * cubic * t + 2 * square) * t + linear};
}

static inline cr_spline_taps cr_spline_blend(const cr_spline_taps rows[4], cr_spline_taps weights)
{
    return (rows[0] * weights[0] + rows[1] * weights[1]) +
           (rows[2] * weights[2] + rows[3] * weights[3]);
}

static inline float cr_spline_sum(cr_spline_taps taps)
{
    return (taps[0] + taps[2]) + (taps[1] + taps[3]);
}

/* `at` is in cells, and two or more inside the box. `rise`, which may be NULL, gets the metres that
 * the steepest way climbs in a cell. */
static inline double cr_spline_height(const cr_drainage_level *level, cr_vec2 at, double *rise)
{
    cr_spline_axis across = cr_spline_axis_at(at.x);
    cr_spline_axis down = cr_spline_axis_at(at.z);
    const float *first = level->height + cr_box_index(level->box, across.first, down.first);
    cr_spline_taps rows[4];
    for (size_t i = 0; i < 4; i++)
        memcpy(&rows[i], first + i * level->box.columns, sizeof *rows);
    cr_spline_taps columns = cr_spline_blend(rows, down.weights);
    if (rise) {
        float east = cr_spline_sum(columns * across.slopes);
        float south = cr_spline_sum(cr_spline_blend(rows, down.slopes) * across.weights);
        *rise = (double)sqrtf(east * east + south * south);
    }
    return (double)cr_spline_sum(columns * across.weights);
}

#endif
