/* A window as the rules of plants and props see it, with all that they keep clear of. */
#ifndef CR_ENDLESS_COVER_BUILT_SITE_H
#define CR_ENDLESS_COVER_BUILT_SITE_H

#include "endless/roads/network.h"
#include "endless/villages/stored.h"
#include "style/site.h"
#include "water/bodies.h"

/* It must stay where it is. Start it zeroed, and release it even after a failure. */
typedef struct cr_built_site {
    cr_site site;
    cr_list footprints; /* cr_footprint */

    cr_scratch memory;
    cr_water_bodies waters;
    cr_stored_villages villages;
    cr_stored_roads roads;
} cr_built_site;

typedef struct cr_site_request {
    cr_window window;
    uint32_t style;
    /* Whether rules get all roads within their reach, and not only those on the window; and
     * villages as they are laid out, and not as their seats guess. Both are slow. */
    bool has_far_roads, has_far_villages;
} cr_site_request;

/* On the finished ground. Past CR_LAST_VILLAGE_LOD it lays nothing out, and a village's footprint
 * is a disc. */
craton_status cr_built_site_begin(cr_query *query, cr_site_request request, cr_built_site *built);
void cr_built_site_release(cr_built_site *built);

#endif
