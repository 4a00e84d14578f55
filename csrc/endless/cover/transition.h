/* How the cover of two styles interlocks where they meet. */
#ifndef CR_ENDLESS_COVER_TRANSITION_H
#define CR_ENDLESS_COVER_TRANSITION_H

#include "endless/styles.h"

/* `cr_style_mix_at`, broken into tongues and islands. */
cr_style_mix cr_cover_mix_at(const craton_endless_world *world, cr_vec2 at);

/* The style that has the most of that, which is the style of a village or a prop there. */
static inline uint32_t cr_cover_style_at(const craton_endless_world *world, cr_vec2 at)
{
    cr_style_mix mix = cr_cover_mix_at(world, at);
    return mix.first + (mix.next > 0.5);
}

/* The share of the next style's ground at a place, given the mix's and each style's sRGB colour
 * there. Snow and grass meet at a ragged edge, since a blend of them would look like fog. */
double cr_ground_share_at(const craton_endless_world *world, cr_vec2 at, double share,
                          const uint8_t first[3], const uint8_t next[3]);

/* The style of what grows at a place, drawn from that mix. */
uint32_t cr_draw_style_at(const craton_endless_world *world, cr_vec2 at);

#endif
