/* sRGB colours: the transfer curve, channels and ramps. */
#ifndef CR_CORE_COLOR_H
#define CR_CORE_COLOR_H

#include <stddef.h>
#include <stdint.h>

/* Both take and give 0 to 1. */
double cr_srgb_to_linear(double value);
double cr_linear_to_srgb(double value);

/* Red, green or blue of 0xRRGGBB. */
static inline uint8_t cr_color_channel(uint32_t color, size_t channel)
{
    return (uint8_t)(color >> (16 - 8 * channel));
}

/* A colour, 0 to 255, at a place on a ramp. A ramp's stops rise from 0 to 1. */
typedef struct cr_color_stop {
    double at;
    double rgb[3];
} cr_color_stop;

cr_color_stop cr_ramp_at(const cr_color_stop *stops, double at);

#endif
