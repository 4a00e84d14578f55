/* Finding an endless world's guides by place. */
#ifndef CR_ENDLESS_GUIDES_H
#define CR_ENDLESS_GUIDES_H

#include "endless/endless.h"
#include "guides/guides.h"

/* For a new world: refuses what it cannot take, and makes the index. */
craton_status cr_index_guides(craton_endless_world *world, craton_error *error);

/* What a guide is drawn over, in world metres, and where a Move puts it. A removed one has
 * CR_NO_RECT. It holds:
 *
 *   village   its pin                        site    its disc or outline, without an apron
 *   brush     its strokes, with their radius paint   its area, with its roughness and softness
 *   road      its points, and its ends if those are positions, villages or sites */
static inline cr_rect cr_guide_reach(const craton_endless_world *world, const cr_guide *guide)
{
    return world->guide_index.rects[guide - world->options.guides->items];
}

/* Makes `guides` a list of const cr_guide *: those of a kind whose reach touches `area`, in the
 * user's order. Release it even if this fails. */
craton_status cr_find_guides(const cr_query *query, craton_guide_kind kind, cr_rect area,
                             cr_list *guides);

static inline const cr_guide *cr_guide_at(const cr_list *guides, size_t index)
{
    return ((const cr_guide *const *)guides->items)[index];
}

/* The Remove or Move of a place, or NULL. world/guided/run.h reads one. */
static inline const cr_guide *cr_endless_edit(const craton_endless_world *world, uint64_t id)
{
    return cr_find_edit(world->options.guides, id);
}

#endif
