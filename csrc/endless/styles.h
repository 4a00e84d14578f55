/* Which of an endless world's styles rules a place.
 *
 * Biomes, species and kinds of prop are told apart by name. The world lists each name once, the
 * first style's first and in its order, and all that the cover gives out indexes those lists. */
#ifndef CR_ENDLESS_STYLES_H
#define CR_ENDLESS_STYLES_H

#include "endless/endless.h"
#include "style/biomes.h"
#include "style/plants.h"
#include "style/props.h"

typedef struct cr_joined_styles {
    /* Of each name, the entry of the first style that has it. Never run their rules. */
    cr_style_biomes biomes;
    cr_style_plants plants;
    cr_style_props props;
    const char *const *biome_names;

    /* From a style's own indices to those. */
    uint8_t biome_indices[CRATON_MAX_ENDLESS_STYLES][CRATON_MAX_STYLE_BIOMES];
    uint8_t species_indices[CRATON_MAX_ENDLESS_STYLES][CRATON_MAX_STYLE_PLANTS];
    uint8_t prop_indices[CRATON_MAX_ENDLESS_STYLES][CRATON_MAX_STYLE_PROPS];

    /* Each style with those three lists for its own, for code that looks indices up in a style.
     * They last as long as the world, and must not reach a user. */
    craton_style views[CRATON_MAX_ENDLESS_STYLES];

    cr_scratch memory;
} cr_joined_styles;

/* Sets the world's `style` and `joined` from its options. Release them even after a failure. */
craton_status cr_join_styles(craton_endless_world *world, craton_error *error);
void cr_joined_styles_free(cr_joined_styles *joined);

static inline uint32_t cr_style_count(const craton_endless_world *world)
{
    return (uint32_t)world->options.style.count;
}

static inline const craton_style *cr_endless_style(const craton_endless_world *world,
                                                   uint32_t index)
{
    return world->options.style.items[index];
}

/* `at` is in world metres. */
uint32_t cr_style_index_at(const craton_endless_world *world, cr_vec2 at);

static inline const craton_style *cr_ruling_style(const craton_endless_world *world, cr_vec2 at)
{
    return cr_endless_style(world, cr_style_index_at(world, at));
}

/* A bit for each that has a share of a rectangle. It may miss a sliver. */
uint32_t cr_styles_under(const craton_endless_world *world, cr_rect area);

/* No more than two styles meet anywhere. */
typedef struct cr_style_mix {
    uint32_t first;
    double next; /* The share of the style after `first`, from 0 to under 1. */
} cr_style_mix;

/* It changes smoothly over two or three kilometres, and the larger share rules. */
cr_style_mix cr_style_mix_at(const craton_endless_world *world, cr_vec2 at);

static inline double cr_style_share(cr_style_mix mix, uint32_t style)
{
    return style == mix.first ? 1 - mix.next : style == mix.first + 1 ? mix.next : 0;
}

#endif
