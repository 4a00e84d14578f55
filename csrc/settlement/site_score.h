/* How well a place suits a village. world/village_sites.c chooses which places to score, and how
 * many villages there are and how far apart. */
#ifndef CR_SETTLEMENT_SITE_SCORE_H
#define CR_SETTLEMENT_SITE_SCORE_H

#include "settlement/planner.h"

enum { CR_SITE_DIRECTIONS = 8 };

typedef struct cr_site_scorer {
    const cr_village_planner *planner;
    cr_vec2 directions[CR_SITE_DIRECTIONS];
} cr_site_scorer;

cr_site_scorer cr_site_scorer_begin(const cr_village_planner *planner);

/* The share of dry and gentle ground, from 0 to 1. `at` is in metres from the raster's origin. */
double cr_room_around(const cr_site_scorer *scorer, cr_vec2 at);

/* `site` is in world metres. Returns false if it is too wet or steep to be worth a try. Otherwise
 * the score is at most 1.5, and the higher the better. */
bool cr_score_site(const cr_site_scorer *scorer, cr_vec2 site, double *score);

#endif
