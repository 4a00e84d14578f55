/* Triangulating one tile of a network. */
#ifndef CR_HEIGHTMAP_TIN_REFINE_H
#define CR_HEIGHTMAP_TIN_REFINE_H

#include "heightmap/tin.h"

/* One worker's memory, enough for any tile. NULL when out of memory. Free it with `cr_free`. */
typedef struct cr_tin_refiner cr_tin_refiner;
cr_tin_refiner *cr_tin_refiner_create(craton_context *context, craton_error *error);

/* Gives `tile`, whose place and size are set, its points and triangles in the refiner's memory. */
void cr_tin_refine(cr_tin_refiner *refiner, const cr_tin_source *source, cr_tin_tile *tile);

#endif
