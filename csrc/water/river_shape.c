/* The line is settled first, then the mouth, then the widths, which depend on the mouth, then
 * the levels, which depend on all of those, and last the banks. Blurs and windows count points, so
 * the line is resampled to equal steps whenever they have grown uneven. */
#include "water/river_shape.h"

#include "water/river_banks.h"
#include "water/river_meander.h"
#include "water/river_mouth.h"
#include "water/river_profile.h"
#include "water/river_smooth.h"
#include "water/river_width.h"

/* Passes of a blur. */
enum {
    GRID_BLUR_PASSES = 14,  /* Hides the eight directions of a path from sample to sample. */
    WIDTH_BLUR_PASSES = 24, /* Spreads the jump in width at a confluence. */
    FINAL_BLUR_PASSES = 4
};

static craton_status smooth_rough_line(cr_river *river, double cell, craton_error *error)
{
    CR_TRY(cr_resample_river(river, error));
    cr_cut_river_loops(river, cell);
    CR_TRY(cr_resample_river(river, error));
    cr_smooth_river(river, GRID_BLUR_PASSES);
    cr_blur_along_river(river, &cr_river_points(river)->width, WIDTH_BLUR_PASSES);
    return cr_resample_river(river, error);
}

craton_status cr_shape_river_line(const cr_raster *raster, const cr_features *features,
                                  const cr_river_shape_params *params, cr_river *river,
                                  craton_error *error)
{
    double cell = cr_longer_spacing(raster->heightmap);
    cr_river_set_origin(river, raster->origin);
    river->step = params->step;
    if (river->points.count < 2)
        return CRATON_OK;

    CR_TRY(smooth_rough_line(river, cell, error));
    cr_meander_river(raster, params->is_blocked, params->seed, params->meander, river);
    if (river->end == CRATON_RIVER_ENDS_IN_RIVER)
        CR_TRY(cr_end_river_at_confluence(features, cell, river, error));
    if (river->points.count < 2)
        return CRATON_OK;
    CR_TRY(cr_limit_river_curvature(river, cell, error));
    cr_smooth_river(river, FINAL_BLUR_PASSES);
    return CRATON_OK;
}

craton_status cr_finish_river(const cr_raster *raster, const cr_features *features,
                              const uint32_t *lake_map, const cr_river_shape_params *params,
                              cr_river *river, craton_error *error)
{
    if (river->points.count < 2)
        return CRATON_OK;
    CR_TRY(cr_end_river_in_still_water(raster, lake_map, river, error));
    cr_widen_river_downstream(river);
    cr_set_river_profile(raster, features, river);
    cr_shape_river_banks(raster, cr_longer_spacing(raster->heightmap), &params->banks, params->seed,
                         river);
    return CRATON_OK;
}

craton_status cr_shape_river(const cr_raster *raster, const cr_features *features,
                             const uint32_t *lake_map, const cr_river_shape_params *params,
                             cr_river *river, craton_error *error)
{
    CR_TRY(cr_shape_river_line(raster, features, params, river, error));
    return cr_finish_river(raster, features, lake_map, params, river, error);
}
