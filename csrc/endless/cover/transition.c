#include "endless/cover/transition.h"

#include "field/patch_noise.h"
#include "vegetation/planter.h"

/* Patches of `size` metres move a share by up to about `swing`, and what lies within `blend` of a
 * half is then stretched over the whole range. */
typedef struct patchiness {
    double size, swing, blend;
    int octaves;
} patchiness;

static const patchiness tongues = {380, 0.95, 0.48, 5}, ragged_edge = {34, 0.5, 0.06, 3};

/* Between these mean differences of two colours' bytes, their blend gives way to an edge. */
static const double contrasts[2] = {85, 115};

static double in_patches(const craton_endless_world *world, cr_vec2 at, double share,
                         const patchiness *patches)
{
    double noise =
        cr_patches(cr_mix(~world->options.seed), at.x, at.z, patches->size, patches->octaves);
    share += 4 * share * (1 - share) * patches->swing * noise;
    return cr_smoothstep(-patches->blend, patches->blend, share - 0.5);
}

cr_style_mix cr_cover_mix_at(const craton_endless_world *world, cr_vec2 at)
{
    cr_style_mix mix = cr_style_mix_at(world, at);
    if (mix.next == 0)
        return mix;
    double share = in_patches(world, at, mix.next, &tongues);
    return share < 1 ? (cr_style_mix){mix.first, share} : (cr_style_mix){mix.first + 1, 0};
}

double cr_ground_share_at(const craton_endless_world *world, cr_vec2 at, double share,
                          const uint8_t first[3], const uint8_t next[3])
{
    double difference = 0;
    for (size_t k = 0; k < 3; k++)
        difference += fabs((double)(first[k] - next[k])) / 3;
    if (difference <= contrasts[0])
        return share;
    return cr_lerp(share, in_patches(world, at, share, &ragged_edge),
                   cr_smoothstep(contrasts[0], contrasts[1], difference));
}

uint32_t cr_draw_style_at(const craton_endless_world *world, cr_vec2 at)
{
    cr_style_mix mix = cr_cover_mix_at(world, at);
    return mix.first + (cr_patch_corner(cr_mix(cr_hash_position(at))) + 1 < 2 * mix.next);
}
