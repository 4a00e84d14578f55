#include "water/sea.h"

size_t cr_flood_sea(const cr_raster *raster, uint32_t *queue)
{
    if (!cr_raster_has_sea(raster))
        return 0;
    const craton_heightmap *ground = raster->heightmap;
    const float *heights = cr_heights(ground);
    uint8_t *water = raster->water;
    float level = (float)raster->sea_level;
    size_t count = 0;
    for (uint32_t row = 0; row < ground->height; row++) {
        uint32_t stride = row == 0 || row + 1 == ground->height ? 1 : CR_MAX(ground->width - 1, 1);
        for (uint32_t column = 0; column < ground->width; column += stride) {
            uint32_t sample = row * ground->width + column;
            if (heights[sample] < level) {
                water[sample] = CRATON_WATER_SEA;
                queue[count++] = sample;
            }
        }
    }
    for (uint32_t i = 0; raster->fixed_ground && i < cr_heightmap_count(ground); i++) {
        if (!water[i] && heights[i] < level && cr_is_fixed(raster, i, CRATON_GROUND_DRAWN_SEA)) {
            water[i] = CRATON_WATER_SEA;
            queue[count++] = i;
        }
    }
    for (size_t next = 0; next < count; next++) {
        uint32_t neighbors[8];
        raster->water_level[queue[next]] = level;
        for (size_t i = cr_samples_round(ground, queue[next], neighbors); i-- > 0;) {
            if (!water[neighbors[i]] && heights[neighbors[i]] < level) {
                water[neighbors[i]] = CRATON_WATER_SEA;
                queue[count++] = neighbors[i];
            }
        }
    }
    return count;
}
