/* The places that props have won, before the true ground has had its say. */
#ifndef CR_ENDLESS_COVER_PROP_SITES_H
#define CR_ENDLESS_COVER_PROP_SITES_H

#include "endless/cover/props.h"

/* Adds to a list of cr_endless_prop those in `area`, in world metres, but for any that a guide
 * removes or that stand in an earlier kind's clearing. Their instances mean nothing yet. */
craton_status cr_find_prop_sites(cr_query *query, cr_rect area, cr_list *sites);

/* Adds to a list of cr_footprint the clearings that reach `area`, in metres from `origin`. */
craton_status cr_list_prop_clearings(cr_query *query, cr_rect area, cr_vec2 origin,
                                     cr_list *footprints);

#endif
