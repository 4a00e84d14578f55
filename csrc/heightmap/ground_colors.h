/* Sea, sand, grass, rock and snow by height and slope, over plain arrays. */
#ifndef CR_HEIGHTMAP_GROUND_COLORS_H
#define CR_HEIGHTMAP_GROUND_COLORS_H

#include "craton/meshing.h"

#include <stdbool.h>

typedef struct cr_ground_palette {
    float grass[3];
    float rock[3];
    float snow[3];
    float sand[3];
    float sea[3];
    float rock_sine;
    bool has_sea;
    double sea_level;
    double snow_line;
    double per_band;  /* One over the height across which snow comes in. */
    double per_patch; /* One over the width of the largest patches. */
} cr_ground_palette;

/* The ground runs from `low` to `high` in y, and shows about `extent` metres across. The same
 * palette gives the same colour at the same place, so pieces of one ground should share theirs.
 * A sea level of CRATON_AUTO is no sea. */
cr_ground_palette cr_ground_palette_for(const craton_ground_colors_options *options, double low,
                                        double high, double extent);

/* Colours `count` finite vertices, whose positions are relative to the x and z in `origin`. */
void cr_ground_colors(const cr_ground_palette *palette, const double *origin,
                      const float *positions, const float *normals, size_t count, float *colors);

#endif
