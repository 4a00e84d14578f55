/* A curve through points, as one cubic for each span. */
#ifndef CR_FIELD_CURVE_H
#define CR_FIELD_CURVE_H

#include <stdbool.h>
#include <stddef.h>

/* From `start` on, the curve is this polynomial in the distance from `start`. */
typedef struct cr_span {
    double start;
    double terms[4];
} cr_span;

/* Makes `count` spans from as many (input, output) points. The last is level. */
void cr_curve_fit(const double *points, size_t count, bool smooth, cr_span *spans);

double cr_curve_at(const cr_span *spans, size_t count, double input);

#endif
