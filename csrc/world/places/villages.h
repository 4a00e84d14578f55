/* The places of the villages stage. */
#ifndef CR_WORLD_PLACES_VILLAGES_H
#define CR_WORLD_PLACES_VILLAGES_H

#include "settlement/drape.h"
#include "settlement/layout.h"
#include "world/places.h"

craton_status cr_list_village_places(const craton_world *own, const craton_world *whole,
                                     cr_list *places, craton_error *error);

/* Those of one village, which is in the frame of the surface's raster, in world metres. */
craton_status cr_add_village_places(const cr_drape_surface *surface,
                                    const cr_village_layout *village, cr_list *places);

#endif
