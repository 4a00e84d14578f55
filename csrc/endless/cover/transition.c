#include "endless/cover/transition.h"

#include "field/patch_noise.h"
#include "vegetation/planter.h"

/* Patches of `size` metres move the share by up to about `swing`, and what lies within `blend` of a
 * half is then stretched over the whole range. */
static const struct {
    double size, swing, blend;
    int octaves;
} patches = {380, 0.95, 0.48, 5};

cr_style_mix cr_cover_mix_at(const craton_endless_world *world, cr_vec2 at)
{
    cr_style_mix mix = cr_style_mix_at(world, at);
    if (mix.next == 0)
        return mix;
    double noise =
        cr_patches(cr_mix(~world->options.seed), at.x, at.z, patches.size, patches.octaves);
    double share = mix.next + 4 * mix.next * (1 - mix.next) * patches.swing * noise;
    share = cr_smoothstep(-patches.blend, patches.blend, share - 0.5);
    return share < 1 ? (cr_style_mix){mix.first, share} : (cr_style_mix){mix.first + 1, 0};
}

uint32_t cr_draw_style_at(const craton_endless_world *world, cr_vec2 at)
{
    cr_style_mix mix = cr_cover_mix_at(world, at);
    return mix.first + (cr_patch_corner(cr_mix(cr_hash_position(at))) + 1 < 2 * mix.next);
}
