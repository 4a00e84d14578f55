/* The places of the roads stage. */
#ifndef CR_WORLD_PLACES_ROADS_H
#define CR_WORLD_PLACES_ROADS_H

#include "world/places.h"

craton_status cr_list_bridge_places(const craton_world *own, const craton_world *whole,
                                    cr_list *places, craton_error *error);

/* In the frame of the features. */
cr_place_def cr_bridge_place(const cr_features *features, size_t index, uint64_t id);

#endif
