/* Resampling for callers that have checked the heights and choose the spacing themselves. */
#ifndef CR_HEIGHTMAP_RESAMPLE_H
#define CR_HEIGHTMAP_RESAMPLE_H

#include "heightmap/heightmap.h"

/* Fills the heights of `target`, and its voids if it has them, corner to corner from `source`. */
craton_status cr_heightmap_resample(const craton_heightmap *source, craton_heightmap *target,
                                    craton_interpolation interpolation, craton_error *error);

#endif
