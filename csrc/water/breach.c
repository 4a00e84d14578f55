/* Depression breaching with a limited depth. The network already leads out of each depression by
 * its lowest pass. From the sources down, each sample is cut towards the lowest level upstream of
 * it, by no more than its catchment allows, so a higher dam is only lowered.
 *
 * Elevation data records a lake as its dead level surface, which breaching would drain. So such a
 * floor is first given a bed, and its dam is cut no lower than that surface. */
#include "water/breach.h"

#include <string.h>

/* A cut grows with the side of a square as large as the catchment: from nothing at 4 square
 * kilometres, through 5 m at 10, to its limit at 144. */
static const double min_catchment_side = 2000; /* Metres. */
static const double cut_per_side = 0.004;
static const double max_cut = 40; /* Metres. */

enum { FLAT_RADIUS = 2 };               /* Samples. A level floor of 5 x 5 is a recorded lake, */
static const float flat_lake_depth = 4; /* which gets a bed this many metres deep. */

float cr_breach_depth(float catchment)
{
    double side = sqrt((double)catchment);
    return (float)cr_clamp(cut_per_side * (side - min_catchment_side), 0, max_cut);
}

static bool is_flat_around(const craton_heightmap *ground, uint32_t sample)
{
    const float *heights = cr_heights(ground);
    size_t width = ground->width;
    size_t column = sample % width;
    size_t row = sample / width;
    if (column < FLAT_RADIUS || row < FLAT_RADIUS || column + FLAT_RADIUS >= width ||
        row + FLAT_RADIUS >= ground->height)
        return false;
    for (size_t z = row - FLAT_RADIUS; z <= row + FLAT_RADIUS; z++)
        for (size_t x = column - FLAT_RADIUS; x <= column + FLAT_RADIUS; x++)
            if (heights[z * width + x] != heights[sample])
                return false;
    return true;
}

static void deepen_flat_lake(const craton_heightmap *ground, uint32_t start,
                             cr_breach_scratch scratch)
{
    float *heights = cr_heights(ground);
    float surface = heights[start];
    size_t count = 1;
    scratch.queue[0] = start;
    scratch.is_lake[start] = true;
    for (size_t next = 0; next < count; next++) {
        uint32_t neighbors[8];
        for (size_t i = cr_samples_round(ground, scratch.queue[next], neighbors); i-- > 0;) {
            if (!scratch.is_lake[neighbors[i]] && heights[neighbors[i]] == surface) {
                scratch.is_lake[neighbors[i]] = true;
                scratch.queue[count++] = neighbors[i];
            }
        }
    }
    for (size_t i = 0; i < count; i++)
        heights[scratch.queue[i]] = surface - flat_lake_depth;
}

static void cut_downstream(const cr_raster *raster, const cr_flow *network, const uint8_t *is_lake,
                           float *lowest_upstream)
{
    float *heights = cr_heights(raster->heightmap);
    float base_level = cr_raster_has_sea(raster) ? (float)raster->sea_level : -HUGE_VALF;
    memcpy(lowest_upstream, heights, network->count * sizeof *heights);
    for (size_t i = network->count; i-- > 0;) {
        uint32_t sample = network->order[i];
        float *height = &heights[sample];
        float level = *height + flat_lake_depth;
        if (!is_lake[sample]) {
            float limit = CR_MAX(*height - cr_breach_depth(raster->flow[sample]), base_level);
            level = *height = CR_MIN(*height, CR_MAX(lowest_upstream[sample], limit));
        }
        uint32_t receiver = network->receivers[sample];
        lowest_upstream[receiver] = CR_MIN(lowest_upstream[receiver], level);
    }
}

bool cr_breach_dams(const cr_raster *raster, const cr_flow *network, float *filled,
                    cr_breach_scratch scratch)
{
    const craton_heightmap *ground = raster->heightmap;
    const float *heights = cr_heights(ground);
    size_t count = network->count;
    bool can_cut = false;
    for (size_t i = 0; i < count && !can_cut; i++)
        can_cut = filled[i] > heights[i] && cr_breach_depth(raster->flow[i]) > 0;
    if (!can_cut)
        return false;

    for (uint32_t i = 0; i < count; i++)
        if (filled[i] > heights[i] && !scratch.is_lake[i] && is_flat_around(ground, i))
            deepen_flat_lake(ground, i, scratch);
    cut_downstream(raster, network, scratch.is_lake, filled);
    memset(scratch.is_lake, 0, count);
    memset(scratch.queue, 0, count * sizeof *scratch.queue);
    return true;
}
