/* A square of chunks as one grid, for physics engines. */
#ifndef CR_TERRAIN_COLLIDER_H
#define CR_TERRAIN_COLLIDER_H

#include "core/grid.h"
#include "core/memory.h"
#include "craton/collision.h"

typedef struct cr_placed_grid {
    cr_grid grid;
    double corner[2]; /* Of least x and z. */
    double spacing[2];
    craton_diagonal diagonal;
} cr_placed_grid;

/* The heights belong to `work`. */
craton_status cr_read_region(const craton_terrain *terrain, int64_t x, int64_t z,
                             const craton_region_options *given, cr_scratch *work,
                             cr_placed_grid *ground, craton_error *error);

#endif
