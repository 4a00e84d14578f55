/** Elementary functions that give the same bits on every platform, which libm's do not.
 *  Game code that must agree with a generated world can use them too. */
#ifndef CRATON_MATHS_H
#define CRATON_MATHS_H

#include "base.h"

/** Within 3e-16 of the true value for angles up to 1e8, and within the angle's own rounding
 *  beyond. */
CRATON_API double craton_sin(double angle);
CRATON_API double craton_cos(double angle);

/** The angle of (x, y) in [-pi, pi], within 1e-15. It is 0 at the origin. */
CRATON_API double craton_atan2(double y, double x);

/** Within a relative 5e-16. */
CRATON_API double craton_exp(double x);
CRATON_API double craton_log(double x);

/** Within a relative 5e-16 * (2 + |exponent| + |log of the result|). Whole exponents up to 64 are
 *  multiplied out, so 2^10 is exact. A negative base with a fractional exponent gives NaN. */
CRATON_API double craton_pow(double base, double exponent);

#endif
