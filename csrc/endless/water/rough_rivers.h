/* Rivers straight from the pyramid, for ground so coarse that it must not read the finest level. */
#ifndef CR_ENDLESS_WATER_ROUGH_RIVERS_H
#define CR_ENDLESS_WATER_ROUGH_RIVERS_H

#include "endless/endless.h"
#include "raster/raster.h"

/* Square kilometres that a river must drain to be worth showing on samples so far apart. */
static inline double cr_least_shown_area(double spacing)
{
    const double area_per_metre = 0.06;
    return area_per_metre * spacing;
}

/* Adds to a list of cr_river those on a raster that drain `least_area` square kilometres and as
 * much as their style asks. They are in its frame, and lie on its heights. */
craton_status cr_list_rough_rivers(cr_query *query, const cr_raster *raster, double least_area,
                                   cr_list *rivers);

/* The same for a map, on which each runs unbroken to its outlet, under the sea if need be. Unlike
 * those, they depend on where the raster ends. */
craton_status cr_list_mapped_rivers(cr_query *query, const cr_raster *raster, double least_area,
                                    cr_list *rivers);

#endif
