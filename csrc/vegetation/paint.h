/* One paint of a biome or of plants, and how much of a place it covers. */
#ifndef CR_VEGETATION_PAINT_H
#define CR_VEGETATION_PAINT_H

#include "raster/area.h"
#include "style/rule_set.h"
#include "vegetation/paint_target.h"

/* An outline or a mask, ready to be read. */
typedef struct cr_paint_shape {
    cr_area area;
    double radius;
} cr_paint_shape;

/* Its memory is `work`'s. */
craton_status cr_paint_shape_begin(cr_area_def def, const cr_raster *raster, cr_scratch *work,
                                   cr_paint_shape *shape, craton_error *error);

typedef struct cr_paint {
    cr_paint_target target;
    cr_area_def area;
    const cr_paint_shape *shape; /* Of `area`, for many rasters to share, or NULL. */
    const craton_style *style;   /* Whose names a field may read. */
    double density;              /* CRATON_AUTO is a stand of one species. */
    double roughness, softness;  /* Metres, or CRATON_AUTO. */
    uint64_t seed;
    uint16_t order; /* Its place in the list, from 1. */

    /* What came of it. */
    size_t effect; /* The samples or plants that it covered. */
    bool is_thinned;
    bool has_failed; /* The error is about its field. */
} cr_paint;

typedef struct cr_paint_sampler {
    cr_paint *paint;
    bool is_on_raster;
    cr_rect bounds;     /* Of all that it covers on the raster, in metres from the origin. */
    cr_samples_box box; /* The samples there. */

    cr_area area;
    cr_rule_set field;
    double warp, softness;
    uint64_t seed;
    cr_scratch memory;
} cr_paint_sampler;

/* Release it even after a failure. */
craton_status cr_paint_sampler_begin(cr_site *site, cr_paint *paint, cr_paint_sampler *sampler,
                                     craton_error *error);
void cr_paint_sampler_release(cr_paint_sampler *sampler);

enum { CR_PAINT_BATCH = 256 };

/* From 0 to 1, at up to CR_PAINT_BATCH places in world metres. */
craton_status cr_paint_cover(const cr_paint_sampler *sampler, const cr_vec2 *places, size_t count,
                             float *cover, craton_error *error);

#endif
