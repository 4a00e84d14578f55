/* From a site's guide to its shape, and from that to its public record. */
#ifndef CR_WORLD_GUIDED_SITE_SHAPE_H
#define CR_WORLD_GUIDED_SITE_SHAPE_H

#include "guides/guides.h"
#include "landform/platform.h"

/* In metres from `origin`, and where `edit`, which may be NULL, moves it. Its level is the guide's
 * height, its seed is 0, and its memory is `work`'s. */
craton_status cr_shape_site(const cr_guide *guide, const cr_guide *edit, cr_vec2 origin,
                            cr_scratch *work, cr_platform *platform, craton_error *error);

static inline cr_rect cr_site_bounds(const cr_platform *platform)
{
    return platform->edges.count > 0 ? platform->edges.bounds[1]
                                     : cr_rect_around(platform->center, platform->radius);
}

/* `mismatch` is from `cr_build_platform`. */
void cr_warn_if_off_level(craton_context *context, const cr_guide *guide, double mismatch);

/* Adds to a list of craton_site, and its outline to one of cr_vec2. It stands at the height `y`. */
craton_status cr_record_site(const cr_guide *guide, const cr_platform *platform, double y,
                             cr_list *sites, cr_list *points, craton_error *error);

#endif
