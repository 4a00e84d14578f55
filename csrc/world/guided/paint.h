/* A world's Paint guides, for the biomes and forests stages. */
#ifndef CR_WORLD_GUIDED_PAINT_H
#define CR_WORLD_GUIDED_PAINT_H

#include "guides/builder.h"
#include "vegetation/paint.h"
#include "world/world.h"

/* The error does not name the guide. */
craton_status cr_find_guide_target(const cr_guide *guide, const craton_style *style,
                                   cr_paint_target *target, craton_error *error);

/* Likewise. It leaves `order` to the caller. */
craton_status cr_read_paint(const cr_guide *guide, const craton_style *style, uint64_t seed,
                            cr_paint *paint, craton_error *error);

/* Adds them all to a list of cr_paint. */
craton_status cr_list_paints(const craton_world *world, cr_list *paints, craton_error *error);

/* Passes on the `status` of the running stage's painting, naming the guide that failed. After a
 * success, it warns of the stage's paints that were not met. */
craton_status cr_report_paints(const craton_world *world, const cr_list *paints,
                               craton_status status, craton_error *error);

/* Adds a copy with a fallback, so that it can be painted under any style. */
craton_status cr_add_paint_to_layout(const cr_guide *guide, const craton_style *style,
                                     cr_guide_builder *layout, craton_error *error);

#endif
