#include "drainage/ridges.h"

#include "core/maths.h"

/* For cells of so many metres, the rise starts as `per_uplift` times the uplift, and nears `most`
 * metres as slopes reach their steepest. Fitted to the mean heights under even uplifts. */
static const struct {
    double cell, per_uplift, most;
} rises[] = {{16, 0, 1},      {32, 50, 2},      {64, 420, 10},     {128, 1000, 18},
             {256, 1850, 85}, {512, 3000, 320}, {1024, 3900, 640}, {4096, 5800, 1800}};

void cr_raise_ridges(const cr_drainage_params *params, const cr_drainage_level *level)
{
    double cell = cr_drainage_cell(params, level->depth);
    size_t row = 1;
    while (row + 1 < CR_COUNT(rises) && rises[row].cell < cell)
        row++;
    double share =
        cr_clamp((cell - rises[row - 1].cell) / (rises[row].cell - rises[row - 1].cell), 0, 1);
    float per_uplift = (float)cr_lerp(rises[row - 1].per_uplift, rises[row].per_uplift, share);
    float most = (float)cr_lerp(rises[row - 1].most, rises[row].most, share);
    for (size_t i = 0, count = cr_box_count(level->box); i < count; i++) {
        float rise = per_uplift * level->uplift[i];
        if (level->kind[i] == CR_CELL_LAND)
            level->height[i] += rise * most / (rise + most);
    }
}
