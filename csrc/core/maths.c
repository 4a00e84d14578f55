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

double craton_atan2(double y, double x)
{
    return vd_atan2(vd_all(y), vd_all(x))[0];
}
