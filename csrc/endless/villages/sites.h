/* Keeping sites clear. The natural ground has levelled those that are flat. */
#ifndef CR_ENDLESS_VILLAGES_SITES_H
#define CR_ENDLESS_VILLAGES_SITES_H

#include "endless/window.h"

/* Adds their bits to the `fixed_ground` of the window's raster. */
craton_status cr_mark_sites(const cr_query *query, cr_window window, const cr_raster *raster);

/* `at` is in world metres. */
craton_status cr_is_on_site(const cr_query *query, cr_vec2 at, bool *is_on);

#endif
