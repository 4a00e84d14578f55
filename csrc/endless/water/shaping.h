/* What brushes and flat sites do to the land. */
#ifndef CR_ENDLESS_WATER_SHAPING_H
#define CR_ENDLESS_WATER_SHAPING_H

#include "endless/window.h"
#include "water/river.h"

/* For a new world, once its guides are indexed: chooses the level of each stroke and flat site. */
craton_status cr_meet_shaping_guides(craton_endless_world *world, craton_error *error);

/* Whether any may change the ground in a rectangle of world metres. */
craton_status cr_is_shaped(const cr_query *query, cr_rect area, bool *is_shaped);

/* Changes a raster's heights, and adds the brushes' bits to its `fixed_ground`, if it has one. */
craton_status cr_shape_ground(const cr_query *query, const cr_raster *raster);

/* Moves a place on a river, in world metres, clear of the flat sites. */
craton_status cr_leave_sites(const cr_query *query, double width, cr_vec2 *at);

/* Leads an evenly spaced river round the flat sites that it would cross. Its ends stay. */
craton_status cr_avoid_sites(const cr_query *query, cr_river *river);

#endif
