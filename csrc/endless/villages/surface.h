/* The finished ground round one village. */
#ifndef CR_ENDLESS_VILLAGES_SURFACE_H
#define CR_ENDLESS_VILLAGES_SURFACE_H

#include "endless/roads/network.h"
#include "endless/villages/layout.h"
#include "settlement/drape.h"

/* Metres past a village's bounds that it covers, in which grass may yet grow. */
#define CR_VILLAGE_SURFACE_MARGIN 24.0

typedef struct cr_village_surface {
    cr_drape_surface drape;
    cr_village_layout layout; /* The village's, from the origin of the drape's raster. */
    cr_stored_roads roads;
    cr_features features; /* Those roads. */
    cr_raster raster;
    cr_scratch memory;
} cr_village_surface;

/* Release it even if this fails. */
craton_status cr_village_surface_begin(cr_query *query, const cr_endless_village *village,
                                       uint32_t lod, cr_village_surface *surface);
void cr_village_surface_release(cr_village_surface *surface);

#endif
