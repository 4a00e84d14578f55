/* The sRGB transfer curve, both ways, for values from 0 to 1. */
#ifndef CR_CORE_COLOR_H
#define CR_CORE_COLOR_H

double cr_srgb_to_linear(double value);
double cr_linear_to_srgb(double value);

#endif
