/* An endless world's trees, bushes and rocks. */
#ifndef CR_ENDLESS_COVER_PLANTS_H
#define CR_ENDLESS_COVER_PLANTS_H

#include "craton/scene.h"
#include "endless/window.h"

/* LOD 0 has the true plants. The next have only large ones, on their own ground and nearly all
 * where true ones stand: LOD 1 all of those, and this one a share. */
enum { CR_LAST_PLANT_LOD = 2 };

typedef struct cr_endless_plant {
    cr_vec2 at; /* In world metres. */
    craton_instance instance;
    uint8_t species;
    uint8_t style, own_species; /* Whose mesh it has, */
    uint8_t variant;            /* and which. */
} cr_endless_plant;

/* Adds to a list of cr_endless_plant those whose feet are in `area`, in metres from `origin`.
 * `area` is in world metres, without its east and south sides. */
craton_status cr_find_plants(cr_query *query, cr_rect area, uint32_t lod, cr_vec2 origin,
                             cr_list *plants);

#endif
