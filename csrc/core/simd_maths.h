/* Trigonometry, exponential, logarithm and power on vectors, from +, -, * and / alone.
 * Each reduces its argument to a short interval, where a Taylor series is exact to rounding. */
#ifndef CR_CORE_SIMD_MATHS_H
#define CR_CORE_SIMD_MATHS_H

#include "core/simd.h"

#define CR_SERIES(x, ...)                                                                          \
    vd_series(x, (const double[]){__VA_ARGS__},                                                    \
              sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

/* Horner's rule, lowest power first. */
CR_INLINE vd vd_series(vd x, const double *terms, size_t count)
{
    vd sum = vd_all(terms[count - 1]);
    for (size_t i = count - 1; i-- > 0;)
        sum = sum * x + terms[i];
    return sum;
}

/* sin(angle + quarter_turns * pi / 2). */
CR_INLINE vd vd_sin_turned(vd angle, uint64_t quarter_turns)
{
    vd shifted = angle * 0x1.45f306dc9c883p-1 + CR_ROUNDER;
    vd turns = shifted - CR_ROUNDER;
    /* Pi / 2 in parts so short that their products with `turns` are exact (Cody and Waite). */
    vd rest = angle - turns * 0x1.921fb5p0;
    rest = rest - turns * 0x1.110b46p-26;
    rest = rest - turns * 0x1.1a62633145c07p-54;
    rest = vd_clamp(rest, -1, 1);

    vd square = rest * rest;
    vd sine = rest + rest * square *
                         CR_SERIES(square, -1 / 6.0, 1 / 120.0, -1 / 5040.0, 1 / 362880.0,
                                   -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0);
    vd cosine = CR_SERIES(square, 1, -1 / 2.0, 1 / 24.0, -1 / 720.0, 1 / 40320.0, -1 / 3628800.0,
                          1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0);
    vw quadrant = (vw)shifted + quarter_turns;
    vd value = vd_select((vl)(0 - (quadrant & 1)), cosine, sine);
    value = (vd)((vw)value ^ (quadrant & 2) << 62);
    return vd_select(vd_abs(angle) < (double)INFINITY, value, vd_all((double)NAN));
}

CR_INLINE vd vd_sin(vd angle)
{
    return vd_sin_turned(angle, 0);
}

CR_INLINE vd vd_cos(vd angle)
{
    return vd_sin_turned(angle, 1);
}

CR_INLINE vd vd_atan2(vd y, vd x)
{
    const double eighth_turn = 0x1.921fb54442d18p-1;
    vd across = vd_abs(x);
    vd up = vd_abs(y);
    vl shallow = up < across;
    vd tangent = vd_select(shallow, up, across) / vd_select(shallow, across, up);

    /* Measured from the nearer of 0 and 45 degrees, the tangent is at most 0.42. */
    vl steep = tangent > 0.41421356237309503;
    vd rest = vd_select(steep, (tangent - 1.0) / (tangent + 1.0), tangent);
    vd sum = vd_all(0);
    _Pragma("GCC unroll 21") for (int power = 43; power >= 3; power -= 2) sum =
        (1.0 / power - sum) * (rest * rest);
    vd angle = vd_select(steep, vd_all(eighth_turn), vd_all(0)) + (rest - rest * sum);

    angle = vd_select(shallow, angle, 2 * eighth_turn - angle);
    angle = vd_select(up == across, vd_all(eighth_turn), angle);
    angle = vd_select(x < 0.0, 4 * eighth_turn - angle, angle);
    angle = (vd)((vw)vd_abs(angle) | ((vw)y & 0x8000000000000000U));
    return vd_select((across == 0.0) & (up == 0.0), vd_all(0), angle);
}

/* log(2), as a short part and the rest. */
#define CR_LOG2_HEAD 0x1.62e42fefp-1
#define CR_LOG2_TAIL 0x1.473de6af278edp-34

/* 2^exponent, for a whole exponent from -1022 to 1023. */
CR_INLINE vd vd_power_of_two(vd exponent)
{
    return (vd)((vw)(exponent + (CR_ROUNDER + 1023)) << 52);
}

CR_INLINE vd vd_exp(vd x)
{
    vd bounded = vd_clamp(x, -750, 750);
    vd doublings = (bounded * 0x1.71547652b82fep0 + CR_ROUNDER) - CR_ROUNDER;
    vd rest = (bounded - doublings * CR_LOG2_HEAD) - doublings * CR_LOG2_TAIL;
    vd value = CR_SERIES(rest, 1, 1, 1 / 2.0, 1 / 6.0, 1 / 24.0, 1 / 120.0, 1 / 720.0, 1 / 5040.0,
                         1 / 40320.0, 1 / 362880.0, 1 / 3628800.0, 1 / 39916800.0, 1 / 479001600.0,
                         1 / 6227020800.0);
    /* In two factors, so that the product overflows and underflows where it should. */
    vd half = (doublings * 0.5 + CR_ROUNDER) - CR_ROUNDER;
    value = value * vd_power_of_two(half) * vd_power_of_two(doublings - half);
    return vd_select(x <= (double)INFINITY, value, x);
}

CR_INLINE vd vd_log(vd x)
{
    vl subnormal = x < 0x1p-1022;
    vd normal = vd_select(subnormal, x * 0x1p54, x);
    /* Counted from sqrt(1/2), the exponent leaves a mantissa near 1. */
    vw biased = ((vw)normal + (0x3ff0000000000000U - 0x3fe6a09e667f3bcdU)) >> 52;
    vd mantissa = (vd)((vw)normal - ((biased - 1023) << 52));
    vd exponent = (vd)(biased | (vw)vd_all(0x1p52)) - (0x1p52 + 1023);
    exponent = vd_select(subnormal, exponent - 54.0, exponent);

    /* log(m) = 2 atanh((m - 1) / (m + 1)). */
    vd ratio = (mantissa - 1.0) / (mantissa + 1.0);
    vd square = ratio * ratio;
    vd tail = ratio * square *
              CR_SERIES(square, 2 / 3.0, 2 / 5.0, 2 / 7.0, 2 / 9.0, 2 / 11.0, 2 / 13.0, 2 / 15.0,
                        2 / 17.0, 2 / 19.0, 2 / 21.0);
    vd value = exponent * CR_LOG2_HEAD + (2.0 * ratio + (tail + exponent * CR_LOG2_TAIL));
    value = vd_select(x < (double)INFINITY, value, x);
    value = vd_select(x == 0.0, vd_all(-(double)INFINITY), value);
    return vd_select(x < 0.0, vd_all((double)NAN), value);
}

enum { CR_MULTIPLIED_POWERS = 64 };

/* base^exponent by repeated squaring, for whole exponents up to CR_MULTIPLIED_POWERS in size. */
CR_INLINE vd vd_whole_power(vd base, vd exponent)
{
    vw bits = (vw)(vd_abs(exponent) + CR_ROUNDER);
    vd product = vd_all(1);
    for (int bit = 0; 1 << bit <= CR_MULTIPLIED_POWERS; bit++) {
        product = vd_select((vl)(0 - (bits >> bit & 1)), product * base, product);
        base = base * base;
    }
    return vd_select(exponent < 0.0, 1.0 / product, product);
}

CR_INLINE vd vd_pow(vd base, vd exponent)
{
    vl whole = vd_floor(exponent) == exponent;
    vl odd = whole & (vd_floor(exponent * 0.5) != exponent * 0.5);
    vd value = vd_exp(exponent * vd_log(vd_abs(base)));
    value = vd_select(vd_abs(base) == 1.0, vd_all(1), value);
    value = vd_select((base < 0.0) & odd, -value, value);
    value = vd_select((base < 0.0) & ~whole, vd_all((double)NAN), value);
    return vd_select(whole & (vd_abs(exponent) <= (double)CR_MULTIPLIED_POWERS),
                     vd_whole_power(base, exponent), value);
}

#endif
