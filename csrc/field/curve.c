/* The smooth curve is the monotone cubic of Fritsch and Butland, known as PCHIP. */
#include "field/curve.h"

#include <math.h>

typedef struct chord {
    double run;
    double slope;
} chord;

static chord chord_after(const double *points, size_t index)
{
    const double *from = points + 2 * index;
    return (chord){from[2] - from[0], (from[3] - from[1]) / (from[2] - from[0])};
}

static double end_slope(chord outer, chord inner)
{
    double slope = ((2 * outer.run + inner.run) * outer.slope - outer.run * inner.slope) /
                   (outer.run + inner.run);
    if (slope * outer.slope <= 0)
        return 0;
    return fabs(slope) > 3 * fabs(outer.slope) ? 3 * outer.slope : slope;
}

static double slope_at(const double *points, size_t count, size_t index)
{
    if (index == 0)
        return end_slope(chord_after(points, 0), chord_after(points, 1));
    chord before = chord_after(points, index - 1);
    if (index == count - 1)
        return end_slope(before, chord_after(points, index - 2));
    chord after = chord_after(points, index);
    if (before.slope * after.slope <= 0)
        return 0;
    return 3 * (before.run + after.run) /
           ((2 * after.run + before.run) / before.slope +
            (after.run + 2 * before.run) / after.slope);
}

void cr_curve_fit(const double *points, size_t count, bool smooth, cr_span *spans)
{
    for (size_t i = 0; i < count; i++)
        spans[i] = (cr_span){points[2 * i], {points[2 * i + 1]}};
    for (size_t i = 0; i + 1 < count; i++) {
        chord line = chord_after(points, i);
        spans[i].terms[1] = line.slope;
        if (smooth && count > 2) {
            double leaving = slope_at(points, count, i);
            double arriving = slope_at(points, count, i + 1);
            spans[i].terms[1] = leaving;
            spans[i].terms[2] = (3 * line.slope - 2 * leaving - arriving) / line.run;
            spans[i].terms[3] = (leaving + arriving - 2 * line.slope) / line.run / line.run;
        }
    }
}

double cr_curve_at(const cr_span *spans, size_t count, double input)
{
    if (input < spans[0].start)
        return spans[0].terms[0];
    if (input > spans[count - 1].start)
        return spans[count - 1].terms[0];
    for (; count > 1; count -= count / 2)
        spans += input >= spans[count / 2].start ? count / 2 : 0;
    double along = input - spans->start;
    const double *terms = spans->terms;
    return ((terms[3] * along + terms[2]) * along + terms[1]) * along + terms[0];
}
