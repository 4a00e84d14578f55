#include "world/light.h"

#include "core/maths.h"
#include "style/sky.h"

#include <string.h>

/* A map smaller than this, in metres, is lit as if it were not. */
static const double least_reach = 3000;

craton_status cr_light_for_map(const craton_style *style, double side, bool has_horizon,
                               craton_time_of_day time, craton_environment_options *options,
                               craton_error *error)
{
    CR_TRY(craton_environment_preset(time, options, error));
    craton_environment_options light = style->sky->times[time];
    double reach = cr_clamp(side, least_reach, 1e13);
    /* Land with no horizon is seen from within, and fades towards its edge. */
    double haze = has_horizon ? 8 * reach : CR_MIN(4 * reach, 50000.0);
    light.haze = CR_MIN(haze * style->sky->visibility, 1e15);
    light.fog_start = 3 * reach;
    light.fog_end = 9 * reach;
    light.struct_size = options->struct_size;
    memcpy(options, &light, light.struct_size);
    return CRATON_OK;
}
