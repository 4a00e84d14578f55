/* A heightmap's extremes, and stretching them. */
#ifndef CR_HEIGHTMAP_RESCALE_H
#define CR_HEIGHTMAP_RESCALE_H

#include "heightmap/heightmap.h"

typedef struct cr_height_range {
    double low;
    double high;
} cr_height_range;

cr_height_range cr_heightmap_range(const craton_heightmap *heightmap);

craton_status cr_check_min_and_max(double min, double max, craton_error *error);
void cr_heightmap_rescale(craton_heightmap *heightmap, double min, double max);

#endif
