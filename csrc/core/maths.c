#include "core/maths.h"

#include "core/simd_maths.h"

double craton_sin(double angle)
{
    return vd_sin(vd_all(angle))[0];
}

double craton_cos(double angle)
{
    return vd_cos(vd_all(angle))[0];
}

double craton_exp(double x)
{
    return vd_exp(vd_all(x))[0];
}

double craton_log(double x)
{
    return vd_log(vd_all(x))[0];
}

double craton_pow(double base, double exponent)
{
    return vd_pow(vd_all(base), vd_all(exponent))[0];
}

/* For a tangent from 0 to 1. */
static double small_arctangent(double tangent)
{
    /* Measured from the nearer of 0 and 45 degrees, the tangent is at most 0.42. */
    bool steep = tangent > 0.41421356237309503;
    double rest = steep ? (tangent - 1) / (tangent + 1) : tangent;
    double sum = 0;
    for (int power = 43; power >= 3; power -= 2)
        sum = (1.0 / power - sum) * (rest * rest);
    return (steep ? CR_PI / 4 : 0) + (rest - rest * sum);
}

double craton_atan2(double y, double x)
{
    double across = fabs(x);
    double up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    double angle = CR_PI / 4;
    if (up < across)
        angle = small_arctangent(up / across);
    else if (up != across)
        angle = CR_PI / 2 - small_arctangent(across / up);
    return copysign(x < 0 ? CR_PI - angle : angle, y);
}
