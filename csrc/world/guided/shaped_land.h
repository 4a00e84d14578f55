/* What the shaping stage keeps beside its heights. */
#ifndef CR_WORLD_GUIDED_SHAPED_LAND_H
#define CR_WORLD_GUIDED_SHAPED_LAND_H

#include "landform/bedrock.h"
#include "world/guided/water/shaping.h"

typedef struct cr_raised_peak {
    uint64_t id;
    cr_vec2 at;
    const cr_guide *guide; /* Its Peak or Ridge, or the Move of one of the land's own. */
} cr_raised_peak;

/* A disc in which a guide may have raised the ground. */
typedef struct cr_earthwork {
    cr_vec2 at;
    double reach;
    const cr_guide *guide;
} cr_earthwork;

typedef struct cr_shaped_land {
    cr_list peaks;       /* Of `cr_raised_peak`. */
    cr_list earthworks;  /* Of `cr_earthwork`, for mountains and sites. */
    cr_bedrock *bedrock; /* NULL unless the land has caprock. */
    cr_shaped_water water;
} cr_shaped_land;

/* NULL if no guide shaped it. */
const cr_shaped_land *cr_world_shaped_land(const craton_world *world);

/* The running stage's, which starts empty. NULL when out of memory. */
cr_shaped_land *cr_shaping_land(craton_world *world, craton_error *error);
void cr_release_shaped_land(void *land);

craton_status cr_note_earthwork(craton_world *world, cr_earthwork earthwork, craton_error *error);

/* The running stage's sediment map, which starts as zeros, for what its guides lay down. `*map` is
 * NULL if the world has none. */
craton_status cr_shaping_deposits(craton_world *world, float **map, craton_error *error);

/* The stage's last step: takes away the sediment and the caprock that were cut or buried. */
craton_status cr_settle_shaped_land(craton_world *world, craton_error *error);

#endif
