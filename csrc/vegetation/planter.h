/* All that planting reads, and whether a plant has room. */
#ifndef CR_VEGETATION_PLANTER_H
#define CR_VEGETATION_PLANTER_H

#include "raster/clearance.h"
#include "style/plants.h"
#include "style/site.h"

/* A plant or a rock, before it is stood on the ground. */
typedef struct cr_placed_plant {
    cr_vec2 position; /* In world metres, so that rasters which overlap give the same bits. */
    int32_t species;  /* Its index in the style. */
    double scale;
    /* Seeds its rotation, so that removing one plant rotates no other. Placing it sets this to a
     * hash of its position. */
    uint64_t key;
} cr_placed_plant;

/* It owns nothing. */
typedef struct cr_planter {
    cr_site site;
    const cr_style_plants *plants;
    const cr_clearance *clearance;
    uint64_t seed;
    double rocks; /* Scales how many rocks there are. */
    /* One of these two says what grows. The function is given a plant that has only a position,
     * and returns false if nothing does. */
    struct cr_plant_chooser *chooser;
    bool (*choose)(const struct cr_planter *planter, craton_random *random, cr_placed_plant *plant);
} cr_planter;

/* What plants and props keep clear of, beside water. */
enum {
    CR_FOOTPRINT_BUILT = CR_FOOTPRINT_ROAD | CR_FOOTPRINT_LANE | CR_FOOTPRINT_BUILDING |
    CR_FOOTPRINT_FIELD | CR_FOOTPRINT_BORDER | CR_FOOTPRINT_FIXTURE | CR_FOOTPRINT_CLEARING |
    CR_FOOTPRINT_SITE
};

/* Square metres to a tree in a closed wood, at a density of 1. */
#define CR_CLOSED_WOOD_AREA 46.0

/* The range to which a rule's scale is held. */
#define CR_LEAST_SCALE 0.01
#define CR_MOST_SCALE 100.0

/* Whether a place in world metres is on land that people do not use. */
bool cr_is_wild_land(const cr_raster *raster, cr_vec2 position);

/* Whether it stands on the raster, clear of water and of all that is built. */
bool cr_plant_has_room(const cr_planter *planter, const cr_placed_plant *plant);

/* Gives it its key and adds it to a list, if it has room. */
craton_status cr_keep_plant(const cr_planter *planter, cr_placed_plant plant, cr_list *plants,
                            craton_error *error);

uint64_t cr_hash_position(cr_vec2 position);

#endif
