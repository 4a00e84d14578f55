/* Choosing the neighbourhood of the spawn point. */
#ifndef CR_ENDLESS_PLACES_SPAWN_SITE_H
#define CR_ENDLESS_PLACES_SPAWN_SITE_H

#include "endless/endless.h"

/* Metres from the origin, along x and z, within which land is looked for. */
#define CR_SPAWN_SEARCH 250000.0

typedef struct cr_spawn_site {
    bool has_land, has_village;
    cr_vec2 at;      /* Just outside a gate, or else on land. In world metres. */
    cr_vec2 village; /* Its middle. */
} cr_spawn_site;

/* It is chosen once, and lasts as long as the world. */
craton_status cr_get_spawn_site(const craton_endless_world *world, const cr_spawn_site **site,
                                craton_error *error);

#endif
