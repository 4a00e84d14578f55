/* The farmland round a village. */
#ifndef CR_SETTLEMENT_FIELDS_H
#define CR_SETTLEMENT_FIELDS_H

#include "settlement/planner.h"
#include "style/rule_set.h"

/* Adds parcels, hedges or walls, and what stands in the fields, and marks the land use. `area`
 * scales the farmland: 1 is the usual, and 0 none. `where` holds the style's rule for fields alone,
 * or is NULL to allow them anywhere. */
craton_status cr_lay_out_fields(const cr_village_planner *planner, cr_village_layout *village,
                                const cr_rule_set *where, double area);

/* Metres within which the middles of its fields lie. `area` includes the style's. */
double cr_farmland_radius(double area, uint32_t houses);

#endif
