#include "core/simd.h"
#include "heightmap/thermal.h"

#include <float.h>

CR_INLINE vf squared(vf value)
{
    return value * value;
}

static void loosen(cr_thermal_rule rule, const float *north, const float *south, size_t width,
                   float *looseness)
{
    for (size_t x = 0; x <= width; x += CR_LANES) {
        vf north_west = vf_load(north + x);
        vf north_east = vf_load(north + x + 1);
        vf south_west = vf_load(south + x);
        vf south_east = vf_load(south + x + 1);
        vf along_x = squared(north_east - north_west) + squared(south_east - south_west);
        vf along_z = squared(south_west - north_west) + squared(south_east - north_east);
        vf drop = vf_sqrt(along_x * rule.weight_x + along_z * rule.weight_z);
        vf excess = vf_max(drop - rule.stable_drop, vf_all(0));
        vf_store(looseness + x, excess / vf_max(drop, vf_all(FLT_MIN)));
    }
}

static void slide(cr_thermal_rule rule, float *const heights[3], float *const looseness[2],
                  size_t width, float *result)
{
    const float *north = heights[0] + 1;
    const float *middle = heights[1] + 1;
    const float *south = heights[2] + 1;
    const float *loose_north = looseness[0];
    const float *loose_south = looseness[1];
    for (size_t x = 0; x < width; x += CR_LANES) {
        vf north_west = vf_load(loose_north + x);
        vf north_east = vf_load(loose_north + x + 1);
        vf south_west = vf_load(loose_south + x);
        vf south_east = vf_load(loose_south + x + 1);
        vf here = vf_load(middle + x);
        vf gain_x = (vf_load(middle + x - 1) - here) * (north_west + south_west) +
                    (vf_load(middle + x + 1) - here) * (north_east + south_east);
        vf gain_z = (vf_load(north + x) - here) * (north_west + north_east) +
                    (vf_load(south + x) - here) * (south_west + south_east);
        vf_store(result + x, here + (gain_x * rule.rate_x + gain_z * rule.rate_z));
    }
}

const cr_thermal_kernels CR_KERNELS(cr_thermal_kernel_set) = {loosen, slide};
