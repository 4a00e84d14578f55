#include "scene/environment.h"

#include "core/maths.h"
#include "core/options.h"

#include <string.h>

const char *const cr_time_names[5] = {"morning", "noon", "sunset", "dusk", "night"};

#define OPTIONS craton_environment_options
CR_OPTION_TABLE(environment, CR_CHOICE(time, CRATON_TIME_NOON, cr_time_names),
                CR_DOUBLE(sun_azimuth, 3.7, -1000, 1000),
                CR_DOUBLE(sun_elevation, 0.95, -CR_PI / 2, CR_PI / 2),
                CR_DOUBLE(sun_intensity, 1.05, 0, 1000), CR_DOUBLE(sky_intensity, 0.8, 0, 1000),
                CR_DOUBLE(fog_start, 100, 0, 1e15), CR_DOUBLE(fog_end, 1200, 0, 1e15),
                CR_COLOR(sun_color, 0xfff4e0), CR_COLOR(sky_color, 0x6ba3e8),
                CR_COLOR(horizon_color, 0xdce9f5), CR_COLOR(fog_color, 0xd2e0ee),
 CR_DOUBLE(haze, 0, 0, 1e15), CR_DOUBLE(clouds, 0, 0, 1), CR_DOUBLE(ripples, 0, 0, 0.5))
#undef OPTIONS

/* Size, time; the sun's azimuth, elevation and intensity; the sky's intensity; the fog's start and
 * end; the colours of sun, sky, horizon and fog; haze, clouds and ripples. Noon is the table's. */
static const craton_environment_options presets[] = {
    {0, CRATON_TIME_MORNING, 1.7, 0.45, 1.35, 0.8, 40, 700, 0xffe6c0, 0x7fabe0, 0xf5e6d6, 0xe6e2de,
     0, 0, 0},
    {0, CRATON_TIME_SUNSET, 4.3, 0.27, 1.9, 1.1, 50, 700, 0xffb870, 0x6c86c4, 0xffc090, 0xe0ad92, 0,
     0, 0},
    {0, CRATON_TIME_DUSK, 4.2, 0.19, 1.1, 1.9, 60, 620, 0xffa460, 0x3c62b4, 0xb4a2b8, 0x6f7cae, 0,
     0, 0},
    {0, CRATON_TIME_NIGHT, 3.9, 0.7, 0.34, 3.6, 40, 560, 0x98b4ff, 0x14204e, 0x38497a, 0x263458, 0,
     0, 0},
};

craton_status craton_environment_preset(craton_time_of_day time,
                                        craton_environment_options *options, craton_error *error)
{
    CR_REQUIRE(options, error);
    CR_TRY(cr_check_range("time", time, CRATON_TIME_MORNING, CRATON_TIME_NIGHT, error));
    uint32_t size = options->struct_size;
    if (size < sizeof size || size > sizeof *options)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "the environment options have struct_size %u; start them with "
                       "craton_environment_options_init",
                       size);
    craton_environment_options_init(options, size);
    for (size_t i = 0; i < CR_COUNT(presets); i++)
        if (presets[i].time == time)
            memcpy(options, &presets[i], size);
    options->struct_size = size;
    return CRATON_OK;
}
