/* What the sources of a ground mesh share: its size, and building it from heights. */
#ifndef CR_HEIGHTMAP_MESHING_H
#define CR_HEIGHTMAP_MESHING_H

#include "heightmap/heightmap.h"
#include "heightmap/meshing_rows.h"

typedef struct cr_meshing {
    craton_meshing_options options;
    cr_ground ground; /* Complete but for its heights. */
} cr_meshing;

/* Reads the caller's options and works out what they leave open. `heightmap` may be NULL. */
craton_status cr_meshing_plan(const craton_meshing_options *options,
                              const craton_heightmap *heightmap, cr_meshing *plan,
                              craton_error *error);

craton_status cr_meshing_build(craton_context *context, const cr_meshing *plan, craton_mesh **mesh,
                               craton_error *error);

#endif
