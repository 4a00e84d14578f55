#include "core/simd_maths.h"
#include "graph/value_steps.h"

#define INPUT(n, column) vd_load(cr_value_at(in[n], 0, column))
#define NARROW_INPUT(n, column) vf_narrow(INPUT(n, column), INPUT(n, (column) + CR_SECOND_HALF))

/* A graph's blocks have one row. */
static void take_log(const void *data, const cr_values *in, cr_extent extent, double *out)
{
    (void)data;
    for (size_t i = 0; i < extent.columns; i += CR_DOUBLE_LANES)
        vd_store(out + i, vd_log(INPUT(0, i)));
}

static void take_atan2(const void *data, const cr_values *in, cr_extent extent, double *out)
{
    (void)data;
    for (size_t i = 0; i < extent.columns; i += CR_DOUBLE_LANES)
        vd_store(out + i, vd_atan2(INPUT(0, i), INPUT(1, i)));
}

/* Babylon.js's noise is Perlin's on the last mix of Jenkins's lookup3, with two departures: the
 * hash's rotations copy the sign bit, and a gradient's first term keeps its sign. */

enum { MOST_OCTAVES = 15, CORNERS = 8 };
#define HASH_START (0xdeadbeefU + 3 * 4 + 13)
#define EACH_CORNER _Pragma("GCC unroll 8") for (int k = 0; k < CORNERS; k++)

typedef struct lattice_place {
    vu cell;
    vf fraction;
} lattice_place;

CR_INLINE lattice_place place_of(vd first, vd second)
{
    vd first_cell = vd_floor(first);
    vd second_cell = vd_floor(second);
    return (lattice_place){vu_low_words(first_cell + CR_ROUNDER, second_cell + CR_ROUNDER),
                           vf_narrow(first - first_cell, second - second_cell)};
}

CR_INLINE vu stir(vu word, vu other, int turn)
{
    return (word ^ other) - (other << turn | (vu)((vi)other >> (32 - turn)));
}

/* Round by round, so that the corners' chains overlap. Bit 0 of a corner is x, 1 is y and 2 is z.
 */
CR_INLINE void hash_corners(const lattice_place at[3], vu c[CORNERS])
{
    vu a[CORNERS];
    vu b[CORNERS];
    EACH_CORNER
    {
        a[k] = at[0].cell + (HASH_START + (k & 1));
        b[k] = at[1].cell + (HASH_START + (k >> 1 & 1));
        c[k] = stir(at[2].cell + (HASH_START + (k >> 2 & 1)), b[k], 14);
    }
    EACH_CORNER a[k] = stir(a[k], c[k], 11);
    EACH_CORNER b[k] = stir(b[k], a[k], 25);
    EACH_CORNER c[k] = stir(c[k], b[k], 16);
    EACH_CORNER a[k] = stir(a[k], c[k], 4);
    EACH_CORNER b[k] = stir(b[k], a[k], 14);
    EACH_CORNER c[k] = stir(c[k], b[k], 24);
}

CR_INLINE vf gradient(vu hash, vf x, vf y, vf z)
{
    vi choice = (vi)(hash & 15);
    vf second = vf_select(choice < 4, y, vf_select((choice & 13) == 12, x, z));
    return vf_select(choice < 8, x, y) + vf_flip(second, hash << 30);
}

/* From 0 to 1. */
CR_INLINE vf noise_layer(const lattice_place at[3])
{
    vu hashes[CORNERS];
    vf values[CORNERS];
    hash_corners(at, hashes);
    EACH_CORNER values[k] =
        gradient(hashes[k], at[0].fraction - (float)(k & 1), at[1].fraction - (float)(k >> 1 & 1),
                 at[2].fraction - (float)(k >> 2));
    _Pragma("GCC unroll 3") for (int axis = 0; axis < 3; axis++)
    {
        vf t = at[axis].fraction;
        vf fade = t * t * t * (t * (t * 6.0F - 15.0F) + 10.0F);
        _Pragma("GCC unroll 4") for (size_t k = 0; k < (size_t)CORNERS >> (axis + 1); k++)
            values[k] = values[2 * k] + (values[2 * k + 1] - values[2 * k]) * fade;
    }
    return values[0] * 0.491F + 0.5F;
}

/* There are `octaves + 1` layers, and a fraction of an octave fades the next one in. */
static void babylon_noise(const void *data, const cr_values *in, cr_extent extent, double *out)
{
    (void)data;
    for (size_t i = 0; i < extent.columns; i += CR_LANES) {
        vf octaves = vf_clamp(NARROW_INPUT(3, i), 0, MOST_OCTAVES);
        vf roughness = vf_clamp(NARROW_INPUT(4, i), 0, 1);
        vf sum = vf_all(0);
        vf weights = vf_all(0);
        vf amplitude = vf_all(1);
        vf result = vf_all(0);
        for (int layer = 0; vi_any(octaves > (float)(layer - 1)); layer++) {
            double frequency = 1 << layer;
            lattice_place at[3];
            _Pragma("GCC unroll 3") for (int axis = 0; axis < 3; axis++) at[axis] =
                place_of(INPUT(axis, i) * frequency, INPUT(axis, i + CR_SECOND_HALF) * frequency);
            sum += noise_layer(at) * amplitude;
            weights += amplitude;
            amplitude *= roughness;
            vf share = vf_min(octaves - (float)(layer - 1), vf_all(1));
            result =
                vf_select(share > 0.0F, result * (1.0F - share) + sum / weights * share, result);
        }
        float narrow[CR_LANES];
        vf_store(narrow, result);
        for (size_t k = 0; k < CR_LANES; k += CR_DOUBLE_LANES)
            vd_store(out + i + k, vd_load_floats(narrow + k));
    }
}

const cr_value_steps CR_KERNELS(cr_value_step_kernels) = {take_log, take_atan2, babylon_noise};
