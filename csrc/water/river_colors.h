/* The colour of a river's surface. */
#ifndef CR_WATER_RIVER_COLORS_H
#define CR_WATER_RIVER_COLORS_H

#include "raster/features.h"
#include "water/colors.h"

typedef struct cr_river_painter {
    const cr_raster *raster; /* As it was carved. */
    const cr_style_water *style;
    const cr_features *features;
    const craton_river *river;
    uint64_t seed;
    cr_water_mixer mixer;
} cr_river_painter;

/* A vertex of a river's mesh. */
typedef struct cr_river_vertex {
    size_t point; /* The index of the river's point whose row it is in. */
    cr_vec2 at;
    double across;  /* 0 in the middle, and 1 at either waterline. */
    uint64_t noise; /* Random bits, for its foam. */
} cr_river_vertex;

cr_water_color cr_river_color(const cr_river_painter *painter, cr_river_vertex vertex);

#endif
