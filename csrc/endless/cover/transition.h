/* How the cover of two styles interlocks where they meet. */
#ifndef CR_ENDLESS_COVER_TRANSITION_H
#define CR_ENDLESS_COVER_TRANSITION_H

#include "endless/styles.h"

/* `cr_style_mix_at`, broken into tongues and islands. */
cr_style_mix cr_cover_mix_at(const craton_endless_world *world, cr_vec2 at);

/* The style of what grows at a place, drawn from that mix. */
uint32_t cr_draw_style_at(const craton_endless_world *world, cr_vec2 at);

#endif
