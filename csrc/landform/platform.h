/* Levelling ground for a site, with an apron that eases it into the land round it. It changes
 * nothing farther from its edge than 240 m and a cell's diagonal. */
#ifndef CR_LANDFORM_PLATFORM_H
#define CR_LANDFORM_PLATFORM_H

#include "geometry/segment_tree.h"
#include "raster/raster.h"

/* A disc or an outline, in metres from the raster's origin. */
typedef struct cr_platform {
    cr_vec2 center;
    double radius;         /* Of the disc, or one that holds the outline. */
    cr_segment_tree edges; /* None for a disc. */
    uint64_t seed;
    double level;       /* CRATON_AUTO until it is chosen. */
    double apron_width; /* Set by `cr_plan_platform`. */
    /* Maps of the heights that it should not cut below, and that its apron should not fill above.
     * Both may be NULL. */
    const float *floors, *ceilings;
} cr_platform;

/* Metres from its edge, negative inside, and no more than `limit` either way. */
double cr_platform_distance(const cr_platform *platform, cr_vec2 at, double limit);

/* Chooses its apron, and a level if it has none, at which it drains and is above its floors. The
 * level is then above the sea. `*is_on_raster` is false if it covers nothing, and then it must not
 * be built. */
craton_status cr_plan_platform(const cr_raster *raster, cr_platform *platform, bool *is_on_raster,
                               craton_error *error);

/* Metres from its edge within which a planned one changes the ground. */
double cr_platform_reach(const cr_raster *raster, const cr_platform *platform);

/* Levels every cell that it touches. `weights` is a map that starts as zeros, and is shared by all
 * platforms so that none disturbs another. Where two touch, the earlier keeps its level, which the
 * later takes too if it `may_yield`. Returns the metres by which their levels still differ. */
double cr_build_platform(const cr_raster *raster, cr_platform *platform, bool may_yield,
                         float *weights);

/* Sets `craton_fixed_ground` bits at the corners of those cells. */
void cr_mark_platform(const cr_raster *raster, const cr_platform *platform, uint8_t bits);

#endif
