/* Painting how densely plants grow, over those that a style's rules placed. */
#ifndef CR_VEGETATION_PLANT_PAINT_H
#define CR_VEGETATION_PLANT_PAINT_H

#include "vegetation/paint.h"
#include "vegetation/planter.h"

typedef struct cr_plant_painting {
    const cr_planter *planter;
    cr_paint *paints;
    size_t paint_count;
    cr_rect frame;     /* Of its lattices, in world metres. Rasters that must agree share one. */
    double cell_area;  /* Square metres to a plant in a closed wood. */
    size_t most_added; /* By all the paints together. */
} cr_plant_painting;

/* Any other paint only hides earlier ones, through the site's `painted`. */
static inline bool cr_sets_density(const cr_paint *paint)
{
    return !cr_paints_ground(paint->target) || paint->density != 1;
}

/* Adds to a list of cr_placed_plant, and sets the species of each that is removed to
 * CR_NO_SPECIES. A paint that `most_added` held back gets `is_thinned`. */
craton_status cr_paint_plants(const cr_plant_painting *painting, cr_list *plants,
                              craton_error *error);

enum { CR_NO_SPECIES = -1 };

#endif
