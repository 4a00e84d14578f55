/* A window of the natural ground, as a style's rules see it. */
#ifndef CR_ENDLESS_COVER_NATURAL_SITE_H
#define CR_ENDLESS_COVER_NATURAL_SITE_H

#include "endless/window.h"
#include "style/site.h"

/* Its relief, water and humidity do not depend on where the window ends. It has no biomes and no
 * features. Its maps are `work`'s, and the caller releases its heightmap, even if this fails. */
craton_status cr_natural_site(cr_query *query, cr_window window, uint32_t style, cr_scratch *work,
                              cr_site *site);

/* In world metres. */
static inline cr_vec2 cr_window_place(cr_window window, size_t sample)
{
    double spacing = cr_lod_spacing(window.lod);
    int64_t row = (int64_t)(sample / window.box.columns);
    int64_t column = (int64_t)(sample % window.box.columns);
    return (cr_vec2){(double)(window.box.left + column) * spacing,
                     (double)(window.box.top + row) * spacing};
}

#endif
