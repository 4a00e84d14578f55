/* Finding the sea or a lake from a place on land. */
#ifndef CR_SETTLEMENT_SHORE_H
#define CR_SETTLEMENT_SHORE_H

#include "settlement/planner.h"

/* Metres from open water, within which a place is on its shore. */
#define CR_SHORE_REACH 60.0

/* False unless the nearest water is such, within that, and more than a pond. */
bool cr_find_seaward(const cr_village_planner *planner, cr_vec2 at, cr_vec2 *direction);

enum { CR_QUAY_WIDTHS = 3 };

/* Where a harbour's square stands if it is moved from `at` towards the water or away, to leave a
 * quay. The widths are to be tried in turn. */
cr_vec2 cr_quay_site(const cr_village_planner *planner, cr_vec2 at, cr_vec2 seaward,
                     double square_radius, size_t width);

/* Whether any open water lies near enough for a track to lead to a dock. */
bool cr_is_near_open_water(const cr_village_planner *planner, cr_vec2 at);

bool cr_is_open_water(const cr_village_planner *planner, cr_vec2 at);

#endif
