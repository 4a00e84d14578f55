/* Triangulating one tile of a network. */
#ifndef CR_HEIGHTMAP_TIN_REFINE_H
#define CR_HEIGHTMAP_TIN_REFINE_H

#include "heightmap/tin.h"

/* One worker's memory, enough for any tile. NULL when out of memory. Free it with `cr_free`. */
typedef struct cr_tin_refiner cr_tin_refiner;
cr_tin_refiner *cr_tin_refiner_create(craton_context *context, craton_error *error);

enum { CR_TIN_NORTH, CR_TIN_SOUTH, CR_TIN_WEST, CR_TIN_EAST, CR_TIN_SIDES };

/* For each sample on a tile's border, the longest edge that may run through it. Two tiles must be
 * given the same for the side that they share. */
typedef struct cr_tin_limits {
    uint8_t longest[CR_TIN_SIDES][CR_TIN_TILE + 1];
} cr_tin_limits;

/* Gives `tile`, whose place and size are set, its points and triangles in the refiner's memory.
 * If it has triangles already, they are refined further. */
void cr_tin_refine(cr_tin_refiner *refiner, const cr_tin_source *source,
                   const cr_tin_limits *limits, cr_tin_tile *tile);

#endif
