/** The sun, the sky and the fog of a scene. Colours are sRGB, as 0xRRGGBB. */
#ifndef CRATON_ENVIRONMENT_H
#define CRATON_ENVIRONMENT_H

#include "options.h"

typedef int32_t craton_time_of_day;
enum {
    CRATON_TIME_MORNING = 0,
    CRATON_TIME_NOON = 1,
    CRATON_TIME_SUNSET = 2,
    CRATON_TIME_DUSK = 3,
    CRATON_TIME_NIGHT = 4
};

/** The defaults are noon's. Intensities are relative: 1 lights a white surface that faces it to
 *  white. */
typedef struct craton_environment_options {
    uint32_t struct_size;
    craton_time_of_day time; /**< The preset that it started from, for viewers to show. */
    double sun_azimuth;      /**< Radians clockwise from north, which is -z. At night, the moon. */
    double sun_elevation;    /**< Radians above the horizon. */
    double sun_intensity;
    double sky_intensity; /**< Of the light from the whole sky. */
    double fog_start;     /**< Metres from the eye at which fog begins. */
    double fog_end;       /**< Metres at which it hides everything. 0 means no fog. */
    uint32_t sun_color;
    uint32_t sky_color; /**< Straight up. */
    uint32_t horizon_color;
    uint32_t fog_color;
    /** Metres of air that turn a colour about two thirds of the way to blue. 0 means clear air. */
    double haze;
    double clouds;  /**< From 0 for a clear sky to 1 for an overcast one. They cast no shadow. */
    double ripples; /**< The slope of waves on level, mirroring surfaces, such as water. */
} craton_environment_options;

CRATON_API void craton_environment_options_init(craton_environment_options *options, size_t size);
CRATON_API const craton_option_table *craton_environment_options_table(void);

/** Fills initialised `options` with a preset. */
CRATON_API craton_status craton_environment_preset(craton_time_of_day time,
                                                   craton_environment_options *options,
                                                   craton_error *error);

#endif
